"""Pure functions: no address here is looked up or contacted."""

import pytest

from gateway.address_rule import fault_in_url, may_connect

PUBLIC = ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"]
LOOPBACK = ["127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1"]
NEVER = """0.0.0.0 10.0.0.1 100.64.0.1 169.254.1.1 172.16.0.1 192.0.0.100 192.0.2.1 192.88.99.1
    192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::a00:1 ::ffff:10.0.0.1
    ::ffff:100.64.0.1 64:ff9b::a00:1 2001::1 2001:db8::1 2002:a00:1:: 3fff::1 fc00::1 fe80::1%eth0
    fec0::1 ff0e::1 example.com 2130706433""".split()  # noqa: SIM905


def allowed(address):
    modes = [(https, local) for https in (True, False) for local in (True, False)]
    return [mode for mode in modes if may_connect(address, is_https=mode[0], is_local=mode[1])]


@pytest.mark.parametrize("address", PUBLIC)
def test_a_public_address_is_called_only_by_https(address):
    assert allowed(address) == [(True, True), (True, False)]


@pytest.mark.parametrize("address", LOOPBACK)
def test_loopback_is_called_only_in_local_mode(address):
    assert allowed(address) == [(True, True), (False, True)]


@pytest.mark.parametrize("address", NEVER)
def test_nothing_else_is_ever_called(address):
    assert allowed(address) == []


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com",
        "HTTPS://Example.com:8443/a?b=c",
        "https://bücher.example/",
        "https://93.184.216.34/",
    ],
)
def test_a_public_https_url_is_a_callback(url):
    assert fault_in_url(url, is_local=False) is None


@pytest.mark.parametrize("url", ["http://localhost:80/", "http://127.0.0.1:9000", "http://[::1]:9"])
def test_a_loopback_url_is_a_callback_only_in_local_mode(url):
    assert fault_in_url(url, is_local=True) is None
    assert "public HTTPS" in fault_in_url(url, is_local=False)


@pytest.mark.parametrize(
    "url",
    [
        *("example.com", "https://", "ftp://example.com", "file:///tmp/x", "https://[::1"),
        *("http://example.com", "https://10.0.0.1", "https://[fc00::1]", "https://intranet"),
        *("https://2130706433", "https://127.1", "https://0x7f.0.0.1", "https://a.localhost"),
        *("https://me:pw@example.com", "https://example.com:25", "https://example.com:99999"),
        *("https://example.com/a b", "https://example.com/\r\nX: y", "https://example.com\\@x.com"),
        "https://example.com/" + "a" * 2000,
    ],
    ids=lambda url: url[:30],
)
def test_any_other_url_is_refused_with_a_reason(url):
    assert fault_in_url(url, is_local=True)
    assert fault_in_url(url, is_local=False)
