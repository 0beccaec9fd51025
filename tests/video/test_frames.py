import os
from fractions import Fraction
from types import SimpleNamespace

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from steelyard import InputError
from steelyard.video import frames
from steelyard.video.containers import is_cut_off
from steelyard.video.frames import Recording
from tests.support.clips import CODECS, picture, write_clip


def read(path):
    recording = Recording(path)
    times, screens = zip(*recording.frames(), strict=True)
    return list(times), screens, recording.warnings


def bar(screen):
    return int((screen[4] > 128).sum())


@pytest.mark.parametrize("suffix", CODECS)
def test_each_format_gives_every_frame_at_its_own_time(tmp_path, suffix):
    times, screens, warnings = read(write_clip(tmp_path / f"a{suffix}", [0, 40, 60, 900, 2500]))
    assert times == pytest.approx([0, 0.04, 0.06, 0.9, 2.5])
    assert ([bar(screen) for screen in screens], warnings) == ([8, 10, 12, 14, 16], [])


def test_yuv_frames_are_not_copied_and_deep_ones_are_reduced_to_bytes(tmp_path):
    assert not read(write_clip(tmp_path / "a.mp4"))[1][0].flags.owndata
    screen = read(write_clip(tmp_path / "b.mkv", pixels="yuv420p10le"))[1][0]
    assert (screen.shape, bar(screen)) == ((64, 96), 8)


@pytest.mark.parametrize(
    ("rotation", "shape", "corner"),
    [(90, (96, 64), (-2, 2)), (-90, (96, 64), (2, -2)), (180, (64, 96), (-2, -2))],
)
def test_a_rotated_recording_is_turned_upright(tmp_path, rotation, shape, corner):
    path = write_clip(tmp_path / "a.mov", rotation=rotation)
    screen = read(path)[1][0]
    assert (screen.shape, screen[corner] > 128) == (shape, True)
    ((_, [(_, in_colour)]),) = Recording(path).around([0])
    assert in_colour[corner].min() > 128


def test_a_picture_that_changes_size_keeps_its_first(tmp_path):
    with av.open(str(tmp_path / "a.webm"), "w") as container:
        stream = container.add_stream("libvpx", width=96, height=64)
        for number, size in enumerate([(96, 64), (192, 128), (96, 64)]):
            encoder = av.CodecContext.create("libvpx", "w")
            encoder.width, encoder.height, encoder.pix_fmt = *size, "yuv420p"
            encoder.time_base = Fraction(1, 10)
            for packet in [*encoder.encode(picture(4, size)), *encoder.encode()]:
                packet.stream, packet.pts, packet.dts = stream, number, number
                container.mux(packet)
    _, screens, warnings = read(tmp_path / "a.webm")
    assert [(screen.shape, bar(screen)) for screen in screens] == [
        ((64, 96), n) for n in (16, 8, 16)
    ]
    assert warnings == [frames.RESIZED]


def test_missing_timestamps_are_estimated_with_a_warning(tmp_path, monkeypatch):
    shown = [SimpleNamespace(time=t, width=9, height=9, rotation=0) for t in (None, 0.5, None, 0.2)]
    monkeypatch.setattr(Recording, "_decoded", lambda *_: shown)
    recording = Recording(write_clip(tmp_path / "a.mp4"))
    assert [each[0] for each in recording._timed()] == pytest.approx([0, 0.5, 0.6, 0.7])
    assert recording.warnings == [frames.UNTIMED]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", {"movflags": "faststart"}),
        ("a.mp4", {"movflags": "frag_every_frame+empty_moov+skip_trailer"}),
        ("a.mkv", {}),
        ("a.webm", {}),
        ("a.gif", {}),
    ],
)
def test_a_cut_off_file_gives_what_it_has_and_a_warning(tmp_path, name, options):
    path = write_clip(tmp_path / name, range(0, 4000, 100), **options)
    whole, _, warnings = read(path)
    assert warnings == []
    os.truncate(path, path.stat().st_size * 9 // 10)
    times, _, warnings = read(path)
    assert (warnings, set(times) < set(whole)) == ([frames.CUT_OFF], True)


def test_an_mp4_that_lost_its_index_says_so(tmp_path):
    path = write_clip(tmp_path / "a.mp4")
    os.truncate(path, 500)
    with pytest.raises(InputError, match="cut off before its index"):
        read(path)


def write_sound(path):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("aac", rate=8000, layout="mono")
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 4096), "f4"), "fltp", "mono")
        silence.rate = 8000
        container.mux([*stream.encode(silence), *stream.encode()])


@pytest.mark.parametrize(
    ("name", "make", "said"),
    [
        ("a.mp4", lambda path: None, "does not exist"),
        ("a.mp4", os.mkfifo, "is not a file"),
        ("a.mp4", lambda path: path.touch(), "is not a video"),
        ("a.txt", lambda path: path.write_text("Hello.\n" * 900), "is not a video"),
        ("a.mp4", write_sound, "has no video track"),
        ("a.ppm", lambda path: path.write_bytes(b"P6 2 2 255\n" + bytes(12)), "is not a video"),
        ("a.gif", lambda path: write_clip(path, [0]), "is a still picture"),
    ],
)
def test_what_is_no_video_is_refused(tmp_path, name, make, said):
    make(tmp_path / name)
    with pytest.raises(InputError, match=f"{name} {said}"):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.mp4", "ffconcat version 1.0\nfile other.mp4\n"),
        ("a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nother.mp4\n#EXT-X-ENDLIST\n"),
    ],
)
def test_a_playlist_does_not_open_the_files_that_it_names(tmp_path, name, text):
    write_clip(tmp_path / "other.mp4", movflags="frag_keyframe+empty_moov")
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="is not a video"):
        read(tmp_path / name)


def test_a_name_is_never_taken_for_an_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write_clip(tmp_path / "concat:a%02d.mp4").relative_to(tmp_path)
    assert len(read(path)[0]) == 20


def test_a_picture_over_the_limit_is_refused(tmp_path):
    path = write_clip(tmp_path / "a.gif")
    data = path.read_bytes()
    path.write_bytes(data[:6] + (9000).to_bytes(2, "little") * 2 + data[10:])
    with pytest.raises(InputError, match="at most 35,389,440 pixels"):
        read(path)


@given(st.sampled_from([b"GIF89a", b"\x1a\x45\xdf\xa3", b"\0\0\0\x08ftyp"]), st.binary(max_size=40))
def test_any_bytes_are_either_cut_off_or_not(tmp_path_factory, head, rest):
    path = tmp_path_factory.getbasetemp() / "bytes"
    path.write_bytes(head + rest)
    assert is_cut_off(path) in (True, False)
