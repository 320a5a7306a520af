import ifaddr
import pytest

from dealer.displays.web.invitation import Invitation


def adapters(**addresses):
    return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]


@pytest.mark.parametrize(
    ("found", "address"),
    [
        (adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="192.168.1.9"), "192.168.1.9"),
        (adapters(eth0="10.0.0.2", wlan0="192.168.1.9", tun0="10.8.0.2"), "192.168.1.9"),
        (adapters(eth0="169.254.3.3", wlan0=("fe80::1", 0, 0), en0="10.0.0.2"), "10.0.0.2"),
    ],
)
def test_phones_are_sent_to_the_wi_fi_address(monkeypatch, found, address):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    invitation = Invitation(8137, "sesame")
    invitation.look_for_network()
    assert invitation.url == f"http://{address}:8137/phone#sesame"


def test_with_no_network_there_is_no_code(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(lo="127.0.0.1"))
    invitation = Invitation(8137, "sesame")
    invitation.look_for_network()
    assert (invitation.url, invitation.qr_code()) == (None, None)
