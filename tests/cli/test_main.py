import pytest

from dealer.cli.main import COMMANDS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --sim --players Aki, Ben", "no spaces between them"),
        ("simulate --faults 5%", "--faults"),
        ("replay", "see dealer replay --help"),
        ("dael", "dael"),
    ],
)
def test_a_slip_on_the_command_line_gets_one_line(dealer, line, cause):
    ran = dealer(*line.split())
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert cause in ran.err


def test_alone_it_lists_the_commands(dealer):
    listed = dealer().out
    assert all(command in listed for command in COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_a_data_folder(dealer, command):
    assert "--data DIR" in dealer(command, "--help").out


def test_it_knows_its_version(dealer):
    assert dealer("--version").out.startswith("dealer 0.")
