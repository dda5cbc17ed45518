"""Changes to the command line, and to how it names files."""

from tests.deploy.harness import TEMPLATES
from tests.deploy.seeded.site import PROVISIONING_RELEASES, Changes

CHANGES = Changes()
_LONG = {
    "-b": "--baremetal-deployment",
    "-e": "--environment-file",
    "-n": "--networks-file",
    "-r": "--roles-file",
}


def _harmless_flag(site):
    site.flags.append(
        site.pick(
            [
                ["--stack", "lab"],
                ["--timeout=90"],
                ["--libvirt-type", "qemu"],
                ["--ntp-server", "192.0.2.124"],
                ["--skip-postconfig"],
                ["--overcloud-ssh-user", "admin"],
            ]
        )
    )


def _whole_paths(site):
    for words in site.flags:
        if words[0] == "-e" and not words[1].startswith("/"):
            words[1] = f"/home/stack/{words[1]}"


def _stock_file(site):
    site.include(site.stock(site.pick(["debug.yaml", "low-memory-usage.yaml", "enable-swap.yaml"])))


HABITS = [_harmless_flag, _whole_paths, _stock_file]


@CHANGES.on()
def other_spellings(site):
    for words in site.flags:
        if long := _LONG.get(words[0]):
            words[:] = site.pick([[long, words[1]], [f"{long}={words[1]}"], ["".join(words)]])


@CHANGES.on()
def abbreviated_flag(site):
    site.flags.append(
        site.pick([["--time", "90"], ["--env", "site.yaml"], ["--skip"], ["--disable-val"]])
    )


@CHANGES.on()
def flag_of_some_release(site):
    site.flags.append(
        site.pick(
            [
                ["--control-scale", "1"],
                ["--compute-flavor", "compute"],
                ["--network-ports"],
                ["--skip-heat-pull"],
                ["--disable-container-prepare"],
                ["--yes"],
                ["-p", f"{TEMPLATES}/plan-environment.yaml"],
            ]
        )
    )


@CHANGES.on()
def bad_flag(site):
    site.flags.append(
        site.pick(
            [
                ["--libvirt-type", "xen"],
                ["--timeout", "soon"],
                ["--enviroment-file", "site.yaml"],
                ["site.yaml"],
                ["--stack"],
            ]
        )
    )


@CHANGES.on()
def flags_for_deployed_servers(site):
    site.flags.append(["--deployed-server"])
    if site.pick([True, False]):
        site.flags.append(["--disable-validations"])


@CHANGES.on(*PROVISIONING_RELEASES)
def flags_that_clash(site):
    site.flags.append([site.pick(["--provision-nodes", "--update-plan-only", "--setup-only"])])


@CHANGES.on(*PROVISIONING_RELEASES)
def nothing_provisions(site):
    site.drop("-b")
    site.flags += site.pick([[], [], [["--network-config"]]])


@CHANGES.on()
def missing_file(site):
    site.pick([words for words in site.flags if words[-1].endswith(".yaml")])[-1] += ".old"


@CHANGES.on()
def roles_named_within_the_tree(site):
    site.flag("-r")[1] = site.pick(["roles/../roles_data.yaml", f"{TEMPLATES}/roles_data.yaml"])


@CHANGES.on()
def rendered_file(site):
    site.include(
        site.pick(
            [
                site.stock("net-multiple-nics.j2.yaml"),
                site.stock("net-multiple-nics.yaml"),
                "environments/net-multiple-nics.yaml",
                f"{TEMPLATES}//environments/net-multiple-nics.yaml",
            ]
        )
    )


@CHANGES.on()
def stock_file_of_some_release(site):
    names = ["network-isolation.yaml", "fips.yaml", "disable-panko.yaml", "podman-ha.yaml"]
    site.include(site.stock(site.pick(names)))


@CHANGES.on()
def environment_directory(site):
    good, bad = ({"parameter_defaults": {"TimeZone": zone}} for zone in ("UTC", {"zone": "UTC"}))
    site.files["more/1.yaml"], site.files["more/2.yaml"] = site.chance.sample([good, bad], 2)
    site.files["more/notes.yml"] = "not: [an environment"
    site.flags.append(["--environment-directory", site.pick(["more", "more", "more/", "less"])])


@CHANGES.on()
def answers_file(site):
    files = [words[1] for words in site.flags if words[0] == "-e"]
    site.drop("--templates", "-e")
    site.flags.append(["--answers-file", "answers.yaml"])
    extra = site.pick([[], [], ["absent.yaml"]])
    site.files["answers.yaml"] = {"templates": TEMPLATES, "environments": files + extra}
