import signal
import subprocess
import sys
import urllib.request

import pytest

from dealer.table.folder import open_journal


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "dealer play --sim"),
        ("--sim --players Aki", "Aki cannot play alone"),
        ("--sim --players Aki,Ben,Aki", "Aki is there twice"),
        ("--sim --players Aki,,Ben", "a name is empty"),
        ("--sim --players A,B,C --bots 7", "2 to 9 people, not 10"),
        ("--sim --bots -1", "--bots is -1"),
        ("--sim --bots 2 --bot-style wily", "casual or sharp"),
        ("--sim --rules poker", "poker"),
        ("--sim --lang fr", "en or ja"),
        ("--sim --port 70000", "0 to 65535"),
        ("--sim --by-hand", "choose one"),
        ("--sim --terminal --phones", "need the screen"),
        ("--photos somewhere", "add --sim"),
        ("--sim --camera 1", "--by-hand"),
        ("--by-hand --camera 250", "camera 250 is missing"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(dealer, flags, cause):
    ran = dealer("play", *flags.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert cause in ran.err


def test_a_second_copy_on_the_same_data_is_refused(dealer, data):
    with open_journal(data, "real"):
        assert "another dealer" in dealer("play", "--sim").err


def test_it_serves_the_screen_and_leaves_quietly_on_sigterm():
    command = [sys.executable, "-m", "dealer", "play", "--sim", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(
                word for word in process.stdout.readline().split() if word.startswith("http://127.0.0.1:")
            )
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30) as page:
                assert b"<html" in page.read()
        finally:
            process.send_signal(signal.SIGTERM)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)
