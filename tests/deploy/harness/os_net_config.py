"""The real os-net-config, with --noop, on a node that has Open vSwitch and twelve live NICs."""

import logging.handlers
import tempfile
from pathlib import Path

import yaml
from os_net_config import cli, common, utils, validator

from tests.deploy.harness.forking import in_fork
from tests.deploy.harness.outcome import Layout


def judge(text):
    # It keeps the NICs' names and the SR-IOV state in module globals.
    return in_fork(_judge, text)


def _judge(text):
    utils.ordered_active_nics = utils.ordered_available_nics = lambda: [
        f"eth{number}" for number in range(12)
    ]
    utils.is_ovs_installed = lambda: True
    common.interface_mac = lambda _name: "02:00:00:00:00:01"
    common.configure_logger = lambda *_arguments, **_options: logging.getLogger("os_net_config")
    complaints = logging.handlers.BufferingHandler(capacity=1000)
    logging.basicConfig(level=logging.ERROR, handlers=[complaints], force=True)
    config, warnings = None, []
    with tempfile.TemporaryDirectory() as node:
        Path(node, "config.yaml").write_text(text)
        options = ["--noop", "--provider", "ifcfg", "--root-dir", node, "-m", f"{node}/none"]
        try:
            config = yaml.safe_load(text).get("network_config")
            warnings = validator.validate_config(config)
            status = cli.main(["os-net-config", "-c", f"{node}/config.yaml", *options])
        except Exception as error:
            return Layout(text, config, f"{type(error).__name__}: {error}", warnings)
    said = [record.getMessage() for record in complaints.buffer]
    error = " ".join([f"exit status {status}:", *said]) if status else None
    return Layout(text, config, error, warnings)
