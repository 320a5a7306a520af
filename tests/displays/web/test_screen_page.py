from tests.displays.web.stand_ins import Machine

PACK = "2H 3C 4D 5S 9C 3S 4C 5D 6H"  # four fields, the banker, then the fields' second cards


def at_bens_decision(screen):
    screen.open_betting()
    screen.press("deal", "deal", "deal", "plus", "deal", "deal", "deal")
    assert (screen.scene["prompt"]["kind"], screen.scene["prompt"]["who"]) == ("decide", "Ben")


def test_a_press_from_a_page_that_showed_an_old_prompt_is_dropped(serve, screen_of):
    rig = serve()
    screen = screen_of(rig)
    screen.send(do="down", button="deal", prompt=screen.scene["prompt"]["id"] - 1)
    screen.send(do="up", button="deal")
    screen.catch_up()
    assert rig.presses == []


def test_a_button_goes_up_when_the_last_page_that_holds_it_has_gone(serve, screen_of):
    rig = serve()
    one, other, watcher = screen_of(rig), screen_of(rig), screen_of(rig)
    for page in (one, one, other):
        page.send(do="down", button="yes", prompt=page.scene["prompt"]["id"])
        page.catch_up()
    one.close()
    watcher.catch_up()
    assert rig.presses == [("yes", True)]
    other.close()
    watcher.catch_up()
    assert rig.presses == [("yes", True), ("yes", False)]


def test_a_refusal_is_worded_in_the_tables_language(serve, screen_of):
    screen = screen_of(serve(language="ja"))
    screen.open_betting()
    assert (
        screen.refusal(do="type", prompt=screen.press("deal")["id"], text="21") == "張れるのは1〜20点です。"
    )


def test_a_peek_is_shown_only_while_held_and_only_to_the_page_that_asked(serve, screen_of):
    rig = serve(packs=[PACK], peeking=True)
    screen, other = screen_of(rig), screen_of(rig)
    at_bens_decision(screen)
    screen.send(do="peek", held=True)
    peek = screen.until(lambda scene: scene["peek"])["peek"]
    assert (peek["cards"], peek["values"]["1"]["romaji"]) == ({"5": "3S"}, "goke")
    screen.send(do="peek", held=False)
    screen.until(lambda scene: scene["peek"] is None)
    other.catch_up()
    assert '"3S"' not in "".join(other.heard)


def test_a_peek_still_held_does_not_show_the_next_persons_card(serve, screen_of):
    screen = screen_of(serve(packs=[PACK], peeking=True))
    at_bens_decision(screen)
    screen.send(do="peek", held=True)
    assert screen.press("no", "deal")["who"] == "Cy"
    assert screen.scene["peek"] is None
    assert '"4C"' not in "".join(screen.heard)


def test_with_real_cards_the_screen_cannot_peek(serve, screen_of):
    screen = screen_of(serve(packs=[PACK], coach=True))
    at_bens_decision(screen)
    screen.send(do="peek", held=True)
    screen.catch_up()
    assert screen.scene["peek"] is screen.scene["station"]["peeker"] is None


def test_the_machine_is_shown_to_the_screen_and_not_to_phones(serve, screen_of, phone_at):
    machine = Machine()
    rig = serve(workings=machine, phones=True)
    screen = screen_of(rig)
    phone = phone_at(screen, "Ben")
    rig.on_loop(lambda: machine.become(servo="forward"))
    assert screen.until(lambda scene: scene["machine"]["servo"] == "forward")["machine"]["last_read"] == "7H"
    phone.catch_up()
    assert set(phone.scene) == {"words", "help", "table", "phones", "headline", "seat", "token", "refusal"}
