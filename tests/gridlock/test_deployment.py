"""The files that a host deploys from."""

import re
import runpy
import shutil
import subprocess
import tomllib
from ipaddress import ip_network

import yaml
from packaging.version import Version

from gridlock.server import Server
from tests.support.server import ROOT

COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
CADDYFILE = (ROOT / "Caddyfile").read_text()


def test_every_commit_builds_as_another_version_and_so_does_a_copy_with_no_git(tmp_path):
    source = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["version"]
    (tmp_path / "scripts").mkdir()
    script = shutil.copy(ROOT / source["path"], tmp_path / source["path"])
    git = ["git", "-C", tmp_path, "-c", "user.name=Alice", "-c", "user.email=alice@example.com"]

    def version():
        return Version(eval(source["expression"], runpy.run_path(script)))

    versions = [version()]
    subprocess.run([*git, "init", "--quiet"], check=True)
    for subject in ("One", "Two"):
        commit = ["commit", "--quiet", "--allow-empty", "--no-gpg-sign", "--message", subject]
        subprocess.run([*git, *commit], check=True)
        versions.append(version())

    assert Version("0.1.0") < versions[0] < versions[1] < versions[2]


def test_the_proxy_drops_an_idle_connection_before_the_server_does():
    (seconds,) = re.findall(r"keepalive (\d+)s", CADDYFILE)
    assert int(seconds) < Server(print).config.timeout_keep_alive


def test_each_web_process_has_its_own_address_for_metrics():
    services = COMPOSE["services"]
    webs = [name for name, each in services.items() if "build" in each and "command" not in each]
    assert len(webs) == 2
    for name in webs:
        assert "deploy" not in services[name]
        assert re.search(rf"handle /metrics/{name} {{[^}}]*reverse_proxy {name}:8000", CADDYFILE)


def test_visitors_by_ipv6_reach_the_proxy_under_their_own_addresses():
    network = COMPOSE["networks"]["default"]
    subnet = ip_network(network["ipam"]["config"][0]["subnet"])
    assert (network["enable_ipv6"], subnet.version, subnet.is_private) == (True, 6, True)


def test_postgresql_has_shared_memory_for_parallel_queries():
    assert COMPOSE["services"]["postgres"]["shm_size"] == "1gb"
