"""Where torch comes from."""

import sys

import pytest

from bootstrap import TORCH_CPU_INDEX, torch_source


@pytest.mark.parametrize(
    ("platform", "pip_settings", "from_pytorch"),
    [
        ("linux", "", True),
        ("linux", "global.timeout='60'\nglobal.find-links=''", True),
        ("linux", "global.index-url='https://mirror.example/simple'", False),
        ("linux", ":env:.find-links='wheels'", False),
        ("darwin", "", False),
    ],
)
def test_linux_gets_the_cpu_build_unless_pip_is_configured(
    monkeypatch, platform, pip_settings, from_pytorch
):
    monkeypatch.setattr(sys, "platform", platform)
    assert (TORCH_CPU_INDEX in torch_source(pip_settings)) == from_pytorch
