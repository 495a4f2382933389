"""A session with the prompter in a browser, from its first page to listening to the words."""

import csv

from playwright.sync_api import expect
from support.reading import assert_right
from support.spliced import BEEP, SOUNDS, write_sound
from support.voices import RATE


def test_a_session_from_the_keyboard_with_a_reload_goes_through_segment(browser, tmp_path, study_of, isolect, write):
    rows = "variety,concept,context,form,script\nB,</script>dog,The ___ barks.,kalb,كلب\nB,sun,,ʃams,\nC,sun,,ɡajla,\n"
    study, page = study_of(rows), browser.new_page()
    isolect("elicit", study.path, "--variety", "A", "--participant", "P", "--repetitions", 2, "-o", tmp_path / "p.html")
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "p.html").as_uri())

    def press(key, request, speaking=0):
        page.wait_for_function("() => !isBusy")
        page.keyboard.press(key)
        page.wait_for_function("() => !isBusy")
        expect(page.locator("#request")).to_contain_text(request)
        page.wait_for_timeout(speaking)

    press("Enter", "How would you say")
    expect(page.locator("main")).to_contain_text("</script>dog The ___ barks.", use_inner_text=True)
    assert "كلب" not in page.inner_text("main")
    page.keyboard.press("t")
    page.keyboard.type("suk")
    press("Enter", "1 of 2", 600)
    press("r", "1 of 2", 600)
    press("Enter", "2 of 2")
    page.reload()
    expect(page.locator("#request")).to_contain_text("2 of 2")
    page.wait_for_timeout(600)
    press("Enter", "Do you use")
    expect(page.locator("#others")).to_contain_text("كلب")
    press("1", "Do you use")
    press("Enter", "1 of 2", 600)
    press("Enter", "2 of 2", 600)
    press("b", "How would you say")
    press("s", "last beep")
    with page.expect_download() as download:
        press("Enter", "Enter goes on")
    download.value.save_as(tmp_path / "log.csv")
    assert not errors

    with (tmp_path / "log.csv").open(encoding="utf-8-sig") as file:
        events = list(csv.DictReader(file))
    said = [row for row in events if row["event"] == "say" and row["end"]]
    assert [row["status"] for row in said] == ["redone", "ok", "ok", "ok", "bad"]
    assert float(said[1]["start"]) - float(said[0]["end"]) >= 0.499
    sounds = [(float(row["start"]) + 1.1, SOUNDS[8]) for row in said]
    sounds += [(float(row["start"]) + 1, BEEP) for row in events if row["event"] == "beep"]
    write_sound(tmp_path / "day.wav", sounds, sounds[-1][0] + 2)
    isolect("segment", study.path, tmp_path / "day.wav", tmp_path / "log.csv")
    assert_right(study, [(at, at + len(sound) / RATE) for at, sound in sounds[1:4]])
    stored = study.sql(
        "select form, round, repetition from forms where (variety, participant) = ('A', 'P') order by start"
    )
    assert stored.rows() == [("suk", 1, 1), ("suk", 1, 2), ("kalb", 2, 1)]

    study.load(write(rows + "C,</script>dog,,d͡ʒaru,\n"))
    assert set(study.sql("select form from follow_up_forms")["form"]) == {"ʃams", "ɡajla", "d͡ʒaru"}
    isolect("elicit", study.path, "--variety", "A", "--participant", "P", "--follow-up", "-o", tmp_path / "again.html")
    page.goto((tmp_path / "again.html").as_uri())
    press("Enter", "Do you use")
    expect(page.locator("#others button")).to_have_text(["d͡ʒaru1 · C"])

    isolect("listen", study.path, "-o", tmp_path / "listen.html")
    page.goto((tmp_path / "listen.html").as_uri())
    page.locator("tr", has_text="suk").get_by_role("button").nth(1).click()
    page.wait_for_function("() => player.duration > 0.3")
    assert "كلب" in page.inner_text("main") and not errors
