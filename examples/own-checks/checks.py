def is_sorted(output, case, folder):
    assert (folder / "sorted.txt").exists(), "sorted.txt was not delivered"
    lines = (folder / "sorted.txt").read_text().split()
    given = (folder / f"{case['case_id']}.txt").read_text().split()
    expected = sorted(given, key=int if given[0].isdigit() else str)
    return lines == expected, f"expected {expected}, found {lines}"
