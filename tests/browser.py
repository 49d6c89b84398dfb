"""Plays the web page in Chromium: `python tests/browser.py target/release/word_search`."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"
POND = "otter heron newt"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
FIXTURES = Path(__file__).resolve().parent / "fixtures"
PROGRAM = Path(sys.argv[1]).resolve()


def run(folder, arguments):
    return subprocess.run([PROGRAM, *arguments.split()], cwd=folder, check=True, capture_output=True).stdout


def open_puzzle(page, folder, arguments):
    """Gives each word's cells."""
    run(folder, f"{arguments} -o p.html --force")
    page.goto((folder / "p.html").as_uri())
    matches = [entry["matches"][0] for entry in json.loads(run(folder, f"{arguments} -f json"))["words"]]
    return [match.get("cells", [match["start"], match["end"]]) for match in matches]


def open_typed(page, folder, text, flags=""):
    (folder / "p.txt").write_text(text)
    open_puzzle(page, folder, f"convert p.txt {flags}")


def with_clues(folder, count):
    words = (FIXTURES.parent.parent / "puzzles/lists/spelling.txt").read_text().split()[:count]
    (folder / "clues.txt").write_text("".join(f"{word}: Clue {n}, which takes some words to say\n" for n, word in enumerate(words, 1)))
    return "generate -w clues.txt --size 15 --seed 1"


def at(row, col):
    return {"row": row, "col": col}


def cell(page, place):
    return page.locator(f'[data-row="{place["row"]}"][data-col="{place["col"]}"]')


def drag(page, cells):
    cell(page, cells[0]).hover()
    page.mouse.down()
    for place in cells[1:]:
        cell(page, place).hover()
    page.mouse.up()


def tap(page, cells):
    cell(page, cells[-1]).tap()
    cell(page, cells[0]).tap()


def press(page, cells):
    start, end = cells[0], cells[-1]
    cell(page, start).press("Space")
    for axis, back, forth in ("row", "ArrowUp", "ArrowDown"), ("col", "ArrowLeft", "ArrowRight"):
        for _ in range(abs(end[axis] - start[axis])):
            page.keyboard.press(forth if end[axis] > start[axis] else back)
    page.keyboard.press("Space")


def has_found(page, words):
    expect(page.locator("li.found .word")).to_have_text(words)


def each_rule_is_played(page, folder):
    for rule in "straight", "wrap", "snake", "boggle":
        words = open_puzzle(page, folder, f"generate {POND} --paths {rule} --message hello --seed 1")
        expect(page.locator("#progress")).to_have_text("0 of 3 found")
        drag(page, words[0])
        tap(page, words[1])
        expect(page.get_by_role("status")).to_contain_text("heron. 2 of 3 found")
        page.reload()
        has_found(page, ["otter", "heron"])
        expect(page.locator("#message")).to_be_hidden()
        press(page, words[2])
        expect(page.locator("#progress")).to_have_text("All 3 words found")
        expect(page.locator("#message")).to_be_visible()


def it_plays_with_no_storage_and_opens_solved(page, folder):
    page.add_init_script(BLOCK_STORAGE)
    words = open_puzzle(page, folder, f"generate {POND} --language de --seed 2")
    drag(page, [words[0][0], words[1][0]])
    drag(page, words[0])
    drag(page, words[1])
    expect(page.locator("#progress")).to_have_text("2 von 3 gefunden")
    run(folder, "solve p.html -o key.html --language en")
    page.goto((folder / "key.html").as_uri())
    expect(page.locator("#progress")).to_have_text("All 3 words found")


def two_tabs_lose_no_find(page, folder):
    words = open_puzzle(page, folder, f"generate {POND} --seed 1")
    other = page.context.new_page()
    other.goto(page.url)
    drag(page, words[0])
    has_found(other, ["otter"])
    drag(other, words[1])
    page.reload()
    has_found(page, ["otter", "heron"])


def a_clue_sheet_has_finds_of_its_own(page, folder):
    request = with_clues(folder, 3)
    drag(page, open_puzzle(page, folder, f"{request} --list words")[0])
    open_puzzle(page, folder, request)
    expect(page.locator("#progress")).to_have_text("0 of 3 found")


def finds_are_dropped_only_after_a_question(page, folder):
    drag(page, open_puzzle(page, folder, f"generate {POND} --seed 1")[0])
    for answer, left in ("dismiss", ["otter"]), ("accept", []):
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        page.get_by_role("button").click()
        page.reload()
        has_found(page, left)


def finds_of_version_1_still_load(page, folder):
    shutil.copy(FIXTURES / "page-v1.html", folder / "old.html")
    first = json.loads(run(folder, "convert old.html -f json"))["words"][0]
    open_puzzle(page, folder, "convert old.html")
    page.evaluate("localStorage.setItem('word_search 1 2b7faa93', '[[23,24,25]]')")
    page.evaluate("localStorage.setItem('word_search 1 00000000', '[[0,6,12],[1,2]]')")
    page.reload()
    has_found(page, [first["word"]])


def the_word_that_was_traced_is_struck(page, folder):
    open_typed(page, folder, "3 9\npartxxxxx\nsunflower\nxxxxsunxx\n\ntrap\npart\nsun\nsunflower\n")
    for _ in range(2):
        drag(page, [at(1, 1), at(1, 4)])
    drag(page, [at(2, 1), at(2, 3)])
    has_found(page, ["part"])
    drag(page, [at(2, 1), at(2, 9)])
    drag(page, [at(3, 5), at(3, 7)])
    has_found(page, ["part", "sun", "sunflower"])


def a_word_that_wraps_is_traced_in_two_strokes(page, folder):
    open_typed(page, folder, "3 7\nxxxxxxx\nerxxott\nxxxxxxx\n\notter\n", "--paths wrap")
    expect(page.get_by_text("first and last letter")).to_be_visible()
    drag(page, [at(2, 5), at(2, 7)])
    drag(page, [at(2, 1), at(2, 2)])
    has_found(page, ["otter"])


def a_resting_finger_blocks_no_drag(page, folder):
    open_typed(page, folder, "3 5\notter\nxxxxx\nxxxxx\n\notter\n")
    touch = page.context.new_cdp_session(page)

    def finger(number, place):
        box = cell(page, place).bounding_box()
        return {"id": number, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    resting, start, end = finger(0, at(3, 5)), finger(1, at(1, 1)), finger(1, at(1, 5))
    for kind, points in ("Start", [resting]), ("Start", [resting, start]), ("Move", [resting, end]), ("End", []):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    has_found(page, ["otter"])


def arrows_pass_holes_and_finds_are_labelled(page, folder):
    open_typed(page, folder, "3 4\n.c.x\n.a.y\nqtwz\n\ncat\n")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(cell(page, at(1, 4))).to_be_focused()
    press(page, [at(1, 2), at(3, 2)])
    expect(page.get_by_role("gridcell", name="A, found")).to_have_count(1)
    expect(page.get_by_role("listitem")).to_have_text("cat, found")


def the_grid_stays_in_view_with_the_last_clue(page, folder):
    open_puzzle(page, folder, with_clues(folder, 20))
    page.get_by_text("Clue 20").scroll_into_view_if_needed()
    for part in page.get_by_text("Clue 20"), cell(page, at(1, 1)), cell(page, at(15, 15)):
        expect(part).to_be_in_viewport(ratio=0.9)


def it_prints_on_one_page(page, folder):
    for flags in "", "--list both --message hooray", "--list none":
        open_puzzle(page, folder, f"{with_clues(folder, 20)} {flags}")
        for paper in "A4", "Letter":
            assert page.pdf(format=paper).count(b"/Type /Page\n") == 1, (flags, paper)
    page.emulate_media(media="print")
    expect(page.get_by_text("Words to find: 20")).to_be_visible()


def it_shows_with_scripts_off(page, folder):
    page = page.context.browser.new_page(java_script_enabled=False, **PHONE)
    open_puzzle(page, folder, f"generate {POND} --seed 1")
    expect(cell(page, at(1, 1))).to_be_visible()
    expect(page.get_by_text("heron", exact=True)).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def try_in(browser, test):
    with tempfile.TemporaryDirectory() as name, browser.new_context(**PHONE) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
        test(page, Path(name))
        assert not faults, faults


TESTS = [
    each_rule_is_played,
    it_plays_with_no_storage_and_opens_solved,
    two_tabs_lose_no_find,
    a_clue_sheet_has_finds_of_its_own,
    finds_are_dropped_only_after_a_question,
    finds_of_version_1_still_load,
    the_word_that_was_traced_is_struck,
    a_word_that_wraps_is_traced_in_two_strokes,
    a_resting_finger_blocks_no_drag,
    arrows_pass_holes_and_finds_are_labelled,
    the_grid_stays_in_view_with_the_last_clue,
    it_prints_on_one_page,
    it_shows_with_scripts_off,
]

with sync_playwright() as driver:
    chromium = driver.chromium.launch(executable_path=shutil.which("chromium"))
    for each in TESTS:
        try_in(chromium, each)
    print(f"the web page passes {len(TESTS)} tests")
