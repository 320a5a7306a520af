import pytest
from websockets.exceptions import ConnectionClosed

PACK = "2H 3C 4D 5S 9C 3S 4C 5D 6H"  # four fields, the banker, then the fields' second cards


@pytest.fixture
def screen(serve, screen_of):
    """Aki has the bank, and Ben and Cy may bet."""
    screen = screen_of(serve(packs=[PACK], phones=True, coach=True))
    screen.open_betting()
    return screen


def bets(screen):
    screen.catch_up()
    hands = screen.scene["table"]["round"]["hands"]
    return [(bet["name"], hand["place"], bet["points"]) for hand in hands for bet in hand["bets"]]


def ben_bets_by_buttons(screen):
    screen.press("deal", "deal", "deal", "minus", "deal")


def from_the_menu(screen, *values):
    screen.send(do="menu")
    for value in values:
        offered = screen.until(lambda scene, v=value: v in [c["value"] for c in scene["prompt"]["choices"]])
        screen.send(do="choose", prompt=offered["prompt"]["id"], value=value)
    screen.catch_up()


def test_a_phone_acts_for_its_own_seat_whoever_it_names(screen, phone_at):
    phone_at(screen, "Cy").move("bet", field=2, points=7, name="Ben", by="Ben")
    assert bets(screen) == [("Cy", 2, 7)]


def test_a_phone_cannot_answer_for_another_seat(screen, phone_at):
    ben, cy = phone_at(screen, "Ben"), phone_at(screen, "Cy")
    ben_bets_by_buttons(screen)
    turn = ben.until(lambda scene: (scene["seat"]["turn"] or {}).get("kind") == "decide")["seat"]["turn"][
        "id"
    ]
    assert "answered already" in cy.refusal(do="decide", turn=turn, place=1, draw=True)
    screen.catch_up()
    assert screen.scene["prompt"]["who"] == "Ben"


def test_a_phone_without_a_seat_cannot_move(screen, phone_at):
    turn = phone_at(screen, "Ben").scene["seat"]["turn"]["id"]
    stranger = phone_at(screen, token="made up")
    assert stranger.refusal(do="bet", turn=turn, field=1, points=5) == "Take a seat first."
    assert bets(screen) == []


def test_a_doubled_tap_bets_once(screen, phone_at):
    ben = phone_at(screen, "Ben")
    bet = {"do": "bet", "turn": ben.scene["seat"]["turn"]["id"], "field": 1, "points": 5}
    ben.send(**bet)
    assert "answered already" in ben.refusal(**bet)
    assert bets(screen) == [("Ben", 1, 5)]


@pytest.mark.parametrize(
    "message",
    [
        {"do": "menu"},
        {"do": "down", "button": "deal", "prompt": 1},
        {"do": "free", "name": "Cy"},
        {"do": "bet", "field": True, "points": 5},
        {"do": "bet", "field": 1, "points": 2.5},
    ],
)
def test_a_phone_has_no_buttons_no_menu_and_no_fractions(screen, phone_at, message):
    ben = phone_at(screen, "Ben")
    with pytest.raises(ConnectionClosed, match="garbled"):
        ben.refusal(**message, turn=ben.scene["seat"]["turn"]["id"])
    assert bets(screen) == []
    assert screen.scene["prompt"]["kind"] == "bet"


def test_a_phone_is_not_shown_the_menu(screen, phone_at):
    ben = phone_at(screen, "Ben")
    from_the_menu(screen, "menu.void")
    assert ben.until(lambda scene: scene["headline"]["kind"] == "paused")
    ben.catch_up()
    assert "Void" not in "".join(ben.heard)


def test_a_token_gets_its_seat_and_its_cards_back(screen, phone_at):
    ben = phone_at(screen, "Ben")
    ben.close()
    assert screen.until(lambda scene: scene["phones"] == [["Ben", False]])
    ben_bets_by_buttons(screen)
    assert phone_at(screen, token=ben.scene["token"]).scene["seat"]["peek"]["cards"] == {"5": "3S"}


def test_a_sleeping_phones_seat_cannot_be_taken(screen, phone_at):
    phone_at(screen, "Ben").close()
    other = phone_at(screen)
    assert "Another phone has Ben's seat" in other.refusal(do="sit", name="Ben")
    assert other.refusal(do="join", name=" Ben ") == "Ben has a seat already."


def test_the_screen_frees_a_seat_for_a_replacement_and_the_old_token_dies(screen, phone_at):
    old = phone_at(screen, "Ben")
    screen.send(do="free", name="Ben")
    old.until(lambda scene: scene["seat"] is None)
    assert phone_at(screen, "Ben").scene["token"] != old.scene["token"]
    assert phone_at(screen, token=old.scene["token"]).scene["seat"] is None


def test_a_seat_taken_with_its_card_on_the_mat_is_shown_it_from_the_next_round(screen, phone_at):
    ben_bets_by_buttons(screen)
    late = phone_at(screen, "Ben")
    late.send(do="hint")
    late.catch_up()
    assert (late.scene["seat"]["late"], late.scene["seat"]["hint"]) == (True, [])
    assert '"3S"' not in "".join(late.heard)
    screen.press("no", "deal", "no", "deal", "deal")
    late.until(lambda scene: not scene["seat"]["late"])


def test_a_hint_comes_on_request_and_goes_with_the_turn(screen, phone_at):
    ben = phone_at(screen, "Ben")
    assert ben.scene["seat"]["hint"] == []
    ben.send(do="hint")
    ben.until(lambda scene: scene["seat"]["hint"])
    ben.move("done")
    assert ben.scene["seat"]["hint"] == []


def test_a_bots_seat_cannot_be_taken(serve, screen_of, phone_at):
    phone = phone_at(screen_of(serve(phones=True, bots=["Cy"])))
    assert phone.refusal(do="sit", name="Cy") == "That seat cannot be taken."
    assert phone.refusal(do="join", name="Cy") == "Cy has a seat already."


def test_a_newcomer_waits_for_the_next_round(screen, phone_at):
    dev = phone_at(screen)
    for bad in ("", " ", "x" * 41):
        assert dev.refusal(do="join", name=bad) == "A name needs 1 to 40 characters."
    dev.send(do="join", name="Dev\x1b[2J\ud800")
    name = dev.until(lambda scene: scene["seat"])["seat"]["name"]
    assert name == r"Dev\x1b[2J\ud800"
    screen.press("minus", "deal", "minus", "deal")
    dev.until(lambda scene: scene["table"]["seats"][-1]["name"] == name)


def test_leaving_the_table_ends_a_phones_claim(serve, screen_of, phone_at):
    screen = screen_of(serve(phones=True))
    cy = phone_at(screen, "Cy")
    from_the_menu(screen, "menu.leave", "Cy")
    screen.press("deal")
    cy.until(lambda scene: scene["seat"] is None)


def test_a_seat_lasts_into_the_next_game_with_the_same_people(serve, screen_of, phone_at):
    screen = screen_of(serve(phones=True, rules={"rounds": 1}))
    ben = phone_at(screen, "Ben")
    screen.open_betting()
    assert screen.press("minus", "deal", "minus", "deal", "deal", "deal")["kind"] == "setup"
    screen.open_betting()
    ben.catch_up()
    assert ben.scene["seat"]["name"] == "Ben"
