"""A double of a phone at the adb wire: a real screen, Xvfb, that shows the example chat app.

The `adb` program gives each command to a real shell, as a phone does, so that bad quoting would
show. The phone's own programs call back into `Phone`.
"""

import base64
import io
import json
import os
import queue
import shlex
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from xml.sax.saxutils import quoteattr

from PIL import ImageGrab
from playwright.sync_api import sync_playwright

from steelyard.cli.scaffold import BUNDLED
from tests.support.needs import program

WIDTH, HEIGHT = 420, 720
SERIAL, PACKAGE = f"double-{os.getpid()}", "com.example.chat"
USUAL_IME = "com.example.keys/.Latin"
HERE = Path(__file__).parent
TOOLS = (
    "am cmd dumpsys getevent getprop ime input logcat pidof pm screencap settings uiautomator wm"
)
NODES = """() => [...document.querySelectorAll("header, main p, textarea, button")].map((node) => {
    const box = node.getBoundingClientRect(), list = node.closest("main")?.getBoundingClientRect() ?? box;
    const edges = [box.left, Math.max(box.top, list.top), box.right, Math.min(box.bottom, list.bottom)];
    return [node.localName, node.className, node.localName == "textarea" ? node.value : node.textContent, edges.map(Math.round)];
}).filter((node) => node[3][3] > node[3][1])"""

# As with adjustResize, the app shrinks, and keys take the place of its box and button.
KEYBOARD = """(isShown) => {
    document.querySelector("aside")?.remove();
    document.body.style.height = isShown ? "60vh" : "100vh";
    if (!isShown) return;
    const keys = document.body.appendChild(document.createElement("aside"));
    keys.style.cssText = "position: fixed; inset: 60vh 0 0; background: #d5d8dd; font: 24px/64px monospace; text-align: center; white-space: pre";
    keys.textContent = "q w e r t y u i o p\\na s d f g h j k l\\nz x c v b n m";
    keys.onmousedown = (event) => { event.preventDefault(); document.querySelector("textarea").value += "m"; };
}"""


class Phone:
    def __init__(self):
        self._stack, self._jobs = ExitStack(), queue.Queue()
        needed = [program(name) for name in ("Xvfb", "ffmpeg", "chromium")]
        self.root = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        self.adb = self.root / "adb"
        screen = f"{WIDTH}x{HEIGHT}x24"
        self._display = ":" + self._start(
            needed[0], "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", screen
        )
        self._url = self._start(sys.executable, BUNDLED / "example_site.py")
        self._lay_out()
        self._thread = threading.Thread(target=self._run, args=[needed[2]], daemon=True)
        self._thread.start()
        self.reset()

    def reset(self):
        self.state, self.is_locked, self.has_hierarchy = "device", False, True
        self.imes, self.ime = [USUAL_IME, "com.android.adbkeyboard/.AdbIME"], USUAL_IME
        self.query, self.pid, self.log, self.sent, self.calls = "?delay=0.6", 0, [], [], []
        self.on_send, self.is_pinyin, self.is_foldable = lambda text: None, False, False
        self.activities, self.has_keyboard = [".Main"], False

    @property
    def state(self):
        return (self.root / "state").read_text()

    @state.setter
    def state(self, value):
        (self.root / "state").write_text(value)

    def agent(self, **keys):
        usual = {"input": [0.3, 0.94], "submit": [370, 675], "settle_s": 1.2, "timeout_s": 30}
        return {
            "device": "android",
            "adb": str(self.adb),
            "serial": SERIAL,
            "package": PACKAGE,
            **usual,
            **keys,
        }

    def cut_template(self, selector, path):
        def cut():
            self._page.goto(self._url)
            self._page.locator(selector).screenshot(path=path)

        self._do(cut)
        return str(path)

    def close(self):
        self._jobs.put(None)
        self._thread.join()
        self._stack.close()

    def _start(self, *command):
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self._stack.enter_context(process)
        self._stack.callback(process.terminate)
        return process.stdout.readline().strip()

    def _lay_out(self):
        for folder in ("bin", "sdcard/Download", "data/local/tmp"):
            (self.root / folder).mkdir(parents=True)
        python = f"{shlex.quote(sys.executable)} -S -E"
        scripts = {
            f"bin/{name}": f'exec {python} {HERE / "tool.py"} {name} "$@"' for name in TOOLS.split()
        }
        scripts["bin/screenrecord"] = (
            f'exec {python} {HERE / "screenrecord.py"} {WIDTH}x{HEIGHT} "$@"'
        )
        scripts["adb"] = (
            f'export SERIAL={SERIAL} PHONE={self.root} DISPLAY={self._display}; exec bash {HERE / "adb.sh"} "$@"'
        )
        for name, line in scripts.items():
            (self.root / name).write_text(f"#!/bin/sh\n{line}\n")
            (self.root / name).chmod(0o755)
        phone = self

        class Handler(socketserver.StreamRequestHandler):
            def handle(self):
                name, *arguments = json.loads(self.rfile.readline())
                phone.calls.append([name, *arguments])
                said = phone._do(lambda: getattr(phone, f"_{name}")(*arguments))
                self.wfile.write(
                    b"1"
                    if said is None
                    else b"0" + (said if isinstance(said, bytes) else said.encode())
                )

        server = self._stack.enter_context(
            socketserver.ThreadingUnixStreamServer(str(self.root / "socket"), Handler)
        )
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        self._stack.callback(server.shutdown)

    def _do(self, job):
        self._jobs.put((job, future := Future()))
        return future.result(60)

    def _run(self, chromium):
        flags = [
            f"--window-size={WIDTH + 1},{HEIGHT + 1}",
            "--window-position=0,0",
            "--app=data:,",
            "--test-type",
            "--disable-gpu",
            "--hide-scrollbars",
        ]
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        with (
            sync_playwright() as playwright,
            playwright.chromium.launch_persistent_context(
                self.root / "profile",
                executable_path=chromium,
                headless=False,
                no_viewport=True,
                args=[*flags, offline],
                env=os.environ | {"DISPLAY": self._display},
            ) as context,
        ):
            self._page = context.pages[0]
            while task := self._jobs.get():
                try:
                    task[1].set_result(task[0]())
                except Exception as error:
                    task[1].set_exception(error)

    def write_reply(self, text):
        """A paragraph for each line. Only `on_send` may call it."""
        add = "lines => lines.forEach((line) => add('reply', line))"
        self._page.evaluate(add, text.splitlines())

    def crash(self):
        self.log += [
            "E AndroidRuntime: FATAL EXCEPTION: main",
            "E AndroidRuntime: java.lang.IllegalStateException: no reply",
        ]
        self.pid = 0

    def _am(self, action, *rest):
        if action == "start":
            self.pid, self.log = self.pid or len(self.calls) + 1000, ["I Chat: started"]
            assert rest[-1] in (f"{PACKAGE}/{name}" for name in self.activities)
            self._page.goto(self._url + self.query)
            self.has_keyboard = False
        elif action == "force-stop":
            self.pid = 0
            self._page.goto("about:blank")
        else:
            assert (action, rest[0], rest[2:4], len(rest)) == (
                "broadcast",
                "-a",
                ("--es", "msg"),
                5,
            )
            if rest[1] == "ADB_INPUT_B64" and "adbkeyboard" in self.ime:
                self._page.keyboard.insert_text(base64.b64decode(rest[4]).decode())
            elif rest[1] == "ADB_INPUT_TEXT" and "yosemite" in self.ime:
                self._page.keyboard.insert_text(rest[4])
        return ""

    def _input(self, action, *rest):
        page = self._page
        action, rest = (rest[0], rest[1:]) if action == "touchscreen" else (action, rest)
        before = page.locator(".question").count()
        if action == "text":
            (text,) = rest
            assert text.isascii()
            typed = text.replace("%s", " ")
            is_swallowed = self.is_pinyin and self.ime == USUAL_IME
            page.keyboard.type("".join(c for c in typed if not (is_swallowed and c.isalpha())))
        elif action == "keyevent" and "BACK" in rest[0]:
            assert self.has_keyboard, "Back would leave the app"
            self._show_keyboard(False)
        elif action == "keyevent" and "ENTER" in rest[0]:
            page.keyboard.press("Enter")
        elif action == "tap" or (action == "swipe" and rest[:2] == rest[2:4]):
            page.mouse.click(*map(float, rest[:2]))
            if (
                page.evaluate(
                    "([x, y]) => document.elementFromPoint(x, y)?.localName",
                    list(map(float, rest[:2])),
                )
                == "textarea"
            ):
                self._show_keyboard(True)
        elif action == "swipe":
            page.evaluate(
                "by => document.querySelector('main').scrollBy(0, by)", int(rest[1]) - int(rest[3])
            )
        if page.locator(".question").count() > before:
            self.sent.append(page.locator(".question").last.text_content())
            self.on_send(self.sent[-1])
        return ""

    def _show_keyboard(self, is_shown):
        self._page.evaluate(KEYBOARD, is_shown)
        self.has_keyboard = is_shown

    def _uiautomator(self, action, path):
        kinds = {"textarea": "EditText", "button": "Button"}
        nodes = "".join(
            f'<node text={quoteattr(text)} resource-id="{PACKAGE}:id/{name or tag}" '
            f'class="android.widget.{kinds.get(tag, "TextView")}" package="{PACKAGE}" '
            f'bounds="[{left},{top}][{right},{bottom}]" />'
            for tag, name, text, (left, top, right, bottom) in self._page.evaluate(NODES)
            * self.has_hierarchy
        )
        Path(path).write_text(
            "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation=\"0\">"
            f'<node text="" class="android.widget.FrameLayout" package="{PACKAGE}" bounds="[0,0][{WIDTH},{HEIGHT}]">{nodes}</node></hierarchy>'
        )
        return f"UI hierchary dumped to: {path}\n"

    def _screencap(self, flag):
        ImageGrab.grab(xdisplay=self._display).save(
            picture := io.BytesIO(), "png", compress_level=1
        )
        warning = b"[Warning] Multiple displays were found, but no display id was specified!\n"
        return warning * self.is_foldable + picture.getvalue()

    def _cmd(self, service, query, brief, *words):
        assert (service, brief) == ("package", "--brief")
        if words[-1] != PACKAGE:
            return "No activity found\n"
        listed = [f"priority=0 preferredOrder=0\n{PACKAGE}/{name}\n" for name in self.activities]
        if query == "query-activities":
            return f"{len(listed)} activities found:\n" + "".join(listed)
        return (
            listed[0] if len(listed) == 1 else "android/com.android.internal.app.ResolverActivity\n"
        )

    def _dumpsys(self, *words):
        if words == ("window", "policy"):
            return f"    KeyguardServiceDelegate\n      showing={str(self.is_locked).lower()}\n"
        if words == ("input_method",):
            return f"  mInputShown={str(self.has_keyboard).lower()}\n"
        return "orientation=0\n" if words == ("SurfaceFlinger",) else ""

    def _ime(self, action, *rest):
        if action == "set":
            self.ime = rest[0]
        return "\n".join(self.imes) if action == "list" else ""

    def _logcat(self, *words):
        return "".join(f"{time.strftime('%m-%d %T')}.000  1000  1000 {line}\n" for line in self.log)

    def _getprop(self, name):
        return "33\n" if name == "ro.build.version.sdk" else "\n"

    def _pidof(self, package):
        return f"{self.pid}\n" if self.pid else None

    def _pm(self, *words):
        return self._am("force-stop") + "Success\n"

    def _settings(self, *words):
        return self.ime

    def _wm(self, what):
        return f"Physical size: {WIDTH}x{HEIGHT}\n" if what == "size" else ""

    def _getevent(self, *words):
        return ""
