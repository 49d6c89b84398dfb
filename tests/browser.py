"""Plays the web page in Chromium: `python tests/browser.py target/release/word_search`."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"


def open_puzzle(page, folder, flags):
    """Gives each word's cells."""
    command = [sys.argv[1], "generate", "otter", "heron", "newt", *flags.split()]
    subprocess.run([*command, "-o", folder / "p.html", "--force"], check=True)
    page.goto((folder / "p.html").as_uri())
    document = json.loads(subprocess.check_output([*command, "-f", "json"]))
    matches = [entry["matches"][0] for entry in document["words"]]
    return [match.get("cells", [match["start"], match["end"]]) for match in matches]


def cell(page, at):
    return page.locator(f'[data-row="{at["row"]}"][data-col="{at["col"]}"]')


def drag(page, cells):
    cell(page, cells[0]).hover()
    page.mouse.down()
    for at in cells[1:]:
        cell(page, at).hover()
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


def play(page, folder):
    progress = page.locator("#progress")
    for rule in "straight", "wrap", "snake", "boggle":
        words = open_puzzle(page, folder, f"--paths {rule} --message hello --seed 1")
        expect(progress).to_have_text("0 of 3 found")
        drag(page, words[0])
        tap(page, words[1])
        expect(page.get_by_role("status")).to_contain_text("heron. 2 of 3 found")
        page.reload()
        expect(page.locator("li.found")).to_have_text(["otter", "heron"])
        expect(page.locator("#message")).to_be_hidden()
        press(page, words[2])
        expect(progress).to_have_text("All 3 words found")
        expect(page.locator("#message")).to_be_visible()
    page.get_by_role("button").click()
    page.reload()
    expect(progress).to_have_text("0 of 3 found")
    page.add_init_script(BLOCK_STORAGE)
    words = open_puzzle(page, folder, "--language de --seed 2")
    drag(page, [words[0][0], words[1][0]])
    drag(page, words[0])
    expect(progress).to_have_text("1 von 3 gefunden")
    subprocess.run([sys.argv[1], "solve", folder / "p.html", "-o", folder / "key.html"], check=True)
    page.goto((folder / "key.html").as_uri())
    expect(progress).to_have_text("All 3 words found")


with sync_playwright() as driver, tempfile.TemporaryDirectory() as name:
    browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
    phone, faults = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True), []
    phone.on("pageerror", lambda error: faults.append(error))
    phone.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    play(phone, Path(name))
    assert not faults, faults
    print("the web page plays")
