# ruff: noqa: E501
"""What the script reader cannot work out: it checks each case, or says what to supply."""

from pathlib import Path

import pytest

from composer.base.findings import errors_in
from composer.command.model import PathMap
from composer.command.script.comments import script_comments
from tests.unit.test_script_reader import files, folder, read, refusal, said  # noqa: F401

WRITE_IT_OUT = "Write it out, or assign it to a variable and supply that with --var NAME=VALUE."


def read_with(text, **variables):
    return read(text, None, (), {name.lstrip("_"): value for name, value in variables.items()})


def cases(commands):
    assert [errors_in(command.findings) for command in commands] == [[]] * len(commands)
    return sorted(" ".join(files(command)) for command in commands)


@pytest.mark.parametrize(
    ("text", "cause", "place", "supply"),
    [
        ("DEPLOY -e a \\\n -e $SITE/b", "$SITE", (2, 5), "SITE"),
        ("DEPLOY -e a \\\n -r $1", "$1", (2, 5), "1"),
        ("shift\nDEPLOY -e a \\\n -r $1", "$2", (3, 5), "2"),
        ("DEPLOY -e a \\\n $EXTRA", "$EXTRA", (2, 2), "EXTRA"),
        ("DEPLOY -e a \\\n --timeout $T", "$T", (2, 12), "T"),
        ("DEPLOY -e a \\\n $(find .)", "the output of find", (2, 2), None),
        ("F=$(find .)\nDEPLOY -e a \\\n $F", "the output of find", (3, 2), "F"),
        ("read -p 'Site? ' S\nDEPLOY -e a \\\n -e $S", "what the script reads", (3, 5), "S"),
        ("DEPLOY -e a \\\n --stack s$((1 + 1))", "an expression", (2, 10), None),
        ("n=0; ((n++))\nDEPLOY -e a \\\n -e $n", "an expression", (3, 5), None),
        ('S=${1:-}\n[ -z "$S" ] && exit 1\nDEPLOY -e a \\\n -e $S', "$1", (4, 5), "1"),
        ('[ $# = 0 ] && exit\nDEPLOY -e a \\\n "$@"', "the script's arguments", (3, 3), "1"),
        ('main() { DEPLOY -e a \\\n -e $1; }\nmain "$@"', "$1", (2, 5), "1"),
        ("B=b\nbash -c 'DEPLOY -e a \\\n -e $B'", "$B", (3, 5), "B"),
        ('A="-e a"\nwhile read f; do A+=" -e $f"; done <x\nDEPLOY $A', "the success of read", (2, 1), None),
    ],
)  # fmt: skip
def test_an_unknown_argument_is_an_error_that_says_what_to_supply(text, cause, place, supply):
    (command,) = read(text)
    message = f"This argument depends on {cause}, which is known only when the script runs."
    assert said(command) == [("unknown-argument", "error", place, message)]
    fix = f"Supply it with --var {supply}=VALUE." if supply else WRITE_IT_OUT
    assert (command.findings[0].fix, files(command), command.complete) == (fix, ["a"], False)


@pytest.mark.parametrize(
    ("text", "variables", "expected"),
    [
        ("DEPLOY -e $S/a $E", {"S": "x", "E": ""}, "x/a"),
        ("DEPLOY -e ${S:-a}", {"S": "b"}, "b"),
        ('s=$1; shift; DEPLOY -e $s "$@" $3', {"_1": "a", "_2": "-eb"}, "a b"),
        ("F=($(find .))\nread S\nDEPLOY ${F[@]} -e $S", {"F": "-e a -e b", "S": "c"}, "a b c"),
        ('deploy() { DEPLOY -e a; }\n"$1"', {"_1": "deploy"}, "a"),
        ("bash -c 'DEPLOY -e $S'", {"S": "a"}, "a"),
        ("S=own\nDEPLOY -e $S", {"S": "other"}, "own"),
    ],
)
def test_a_supplied_variable_fills_the_gap(text, variables, expected):
    assert cases(read_with(text, **variables)) == [expected]


def test_a_supplied_variable_does_not_hide_what_is_added_to_it():
    (command,) = read_with('E="$E $(find .)"\nDEPLOY $E', E="-e a")
    assert (files(command), [each.fix for each in command.findings]) == (["a"], [WRITE_IT_OUT])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('A=(-e a)\nif [ "$TLS" ]; then A+=(-e b); fi\nDEPLOY "${A[@]}"', ["a", "a b"]),
        ('grep -q x y && A="-e b"\nDEPLOY -e a $A', ["a", "a b"]),
        ("DEPLOY -e a ${TLS:+-e b}", ["a", "a b"]),
        ('[ "$T" = 1 ] && A="-e a"\n[ "x$T" != x1 ] || A+=" -e b"\nDEPLOY $A', ["", "a b"]),
        ("case $1 in a|b) ;; *) exit 1;; esac\nDEPLOY -e $1", ["a", "b"]),
        ("case ${1:-} in a) F=x;; b) F=y;; *) exit 1;; esac\nDEPLOY -e $F", ["x", "y"]),
        ("f() { ping x && return; A=b; }\nA=a; f\nDEPLOY -e $A", ["a", "b"]),
        ('for f in a b; do ping $f || continue; A="$A -e $f"; done\nDEPLOY $A', ["", "a", "a b", "b"]),
        ("f() { :; }\nif ping x; then f() { A=b; }; fi\nA=a; f\nDEPLOY -e $A", ["a", "b"]),
        ("ping x && cd env\nDEPLOY -e a", ["a", "env/a"]),
        ("[ -f /srv/x/b ] && A='-e /srv/x/b'\nDEPLOY -e a $A", ["a", "a /srv/x/b"]),
        ("".join(f"ping {n} && echo up\n" for n in range(99)) + "DEPLOY -e a", ["a"]),
    ],
    ids=lambda value: str(value)[:30],
)  # fmt: skip
def test_each_of_a_few_possible_commands_is_checked(text, expected):
    assert cases(read(text)) == expected


def test_a_glob_is_read_in_each_order_that_a_locale_may_give():
    for name in ("a.yml", "B.yml"):
        Path(name).touch()
    text = 'for f in *.yml; do A+=" -e $f"; done\nDEPLOY $A'
    assert cases(read(text)) == ["B.yml a.yml", "a.yml B.yml"]
    assert cases(read_with(text, LC_ALL="C")) == ["B.yml a.yml"]


def test_too_many_cases_are_errors_at_their_conditions():
    text = "".join(f'[ "$V{n}" ] && A+=" -e {n}"\n' for n in range(9))
    (command,) = read(f'A="-e a"\n{text}DEPLOY $A')
    assert [each.fix for each in command.findings] == [
        "Settle some of them with --var NAME=VALUE.",
        *(f"Supply it with --var V{n}=VALUE." for n in range(9)),
    ]
    assert files(command) == ["a"]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("echo a | xargs DEPLOY -e", "A deploy command is handed to xargs"),
        ("echo deploy | xargs openstack overcloud", "A deploy command is handed to xargs"),
        ("ls | xargs -n1 lib/child.sh", "A deploy command is handed to xargs"),
        ('ansible director -a "DEPLOY -e b"', "A deploy command is handed to ansible"),
        ("at now <<EOF\nDEPLOY -e b\nEOF", "A deploy command is handed to at"),
        ("trap 'DEPLOY -e b' EXIT", "A deploy command is handed to trap"),
        ('echo "DEPLOY -e b" > x.sh; bash x.sh', "A deploy command is handed to a file that"),
        ('$SSH -A director "DEPLOY"', "This command depends on $SSH"),
        ("$COMMAND -e b", "This command depends on $COMMAND"),
        ("openstack overcloud $1 --templates", "This command depends on $1"),
        ('eval "$(curl -s x)"', "This code depends on the output of curl"),
        (". site.sh", "site.sh is not here, so what it sets is not known."),
        ("set -f", "set -f is not followed"),
        ("shopt -s dotglob", "shopt -s dotglob is not followed"),
        ("declare -n A=B", "declare -n is not followed"),
        ("export $(xargs < .env)", "This export depends on the output of xargs"),
    ],
)
def test_what_may_deploy_or_change_the_deploy_is_an_error_at_its_line(text, start):
    findings = read(f"\n{text}\nDEPLOY -e a")[-1].findings
    assert {(each.rule, each.severity, each.position.line) for each in findings} == {
        ("unknown-argument", "error", 2)
    }
    assert any(each.message.startswith(start) for each in findings)


@pytest.mark.parametrize(
    "text",
    [
        "source ~/stackrc; . /etc/os-release; eval $(ssh-agent)",
        "$SUDO yum install -y jq; $DIR/tool -v; $(which python3) -c pass",
        'ssh $HOST "ls $DIR"; bash -c "ping $HOST"; curl -s x | bash',
        'pgrep -f "DEPLOY"; notify "openstack overcloud deploy started"',
        "/usr/bin/jq; ~/venv/bin/tox; /usr/local/bin/oc; ./tool.py; $VENV/bin/pip; notify",
        "/usr/share/x/enable-ssh-admin.sh; bash /etc/rc.local; find . -name '*.sh'; chmod +x a.sh",
        "cat > x.sh <<EOF\nping $HOST\nEOF\nbash x.sh; [ -f hook.sh ] && ./hook.sh",
        "# compose-env: absent ~/notify.sh=helper\n~/notify.sh; . ~/notify.sh",
        "openstack server delete $ID; openstack $OPTIONS server list",
        "(set -f; ls); trap 'rm -f a; exit 1' EXIT",
        "cat <<EOF\nUsage: it's DEPLOY `\n- more\nEOF",
        ": <<'OLD'\nDEPLOY -e x\nOLD",
        "x=$(case $1 in a) echo 'it)s';; esac) # it's\nrm -f !(keep); [[ $x =~ ^(a|b)$ ]]",
    ],
)
def test_what_cannot_change_the_deploy_is_not_reported(text):
    (command,) = read(f"{text}\nDEPLOY -e a\nset -f\nexit\nif notes (")
    assert (files(command), command.findings, command.complete) == (["a"], (), True)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("./edge.sh", "edge.sh is not here, and may run a deploy command."),
        ("edge.sh -v", "edge.sh is not here"),
        ("scripts/edge", "scripts/edge is not here"),
        ("sudo -u stack timeout 9 /srv/edge.sh", "/srv/edge.sh is not here"),
        ("sudo -i /usr/local/bin/edge.sh", "/usr/local/bin/edge.sh is not here"),
        ("bash -x edge", "edge is not here"),
        ("source edge.sh", "edge.sh is not here"),
        ("(. edge.sh)", "edge.sh is not here"),
        ("ssh director ./edge.sh", "/home/stack/edge.sh is not here"),
        ("su stack -c 'cd env; ./edge.sh'", "env/edge.sh is not here"),
        ("bash < /srv/edge", "This code depends on /srv/edge, which is not here."),
        ("bash < edge", "This code depends on edge, which is not here."),
        ("cat edge.sh | bash", "This code depends on edge.sh, which is not here."),
        ("envsubst < in > edge.sh; sh edge.sh", "edge.sh is written by the script, and may run"),
        ("$DIR/edge.sh", "This script depends on $DIR"),
        ('bash "$NEXT"', "This script depends on $NEXT"),
    ],
)
def test_a_script_that_was_not_read_may_deploy(text, start):
    (command,) = read(f"DEPLOY -e a\n{text}")
    (finding,) = command.findings
    assert (finding.rule, finding.severity, finding.position.line) == (
        "unknown-argument",
        "error",
        2,
    )
    assert finding.message.startswith(start)
    assert command.complete


def test_a_missing_script_behind_one_that_is_here():
    Path("after").write_text("#!/bin/bash\ndate\nsteps/last\n")
    (finding,) = read("DEPLOY -e a\n./after")[0].findings
    assert str(finding) == (
        "after:3:1: error: steps/last is not here, and may run a deploy command. Commit it, or if it "
        "deploys nothing, say so with --absent steps/last=helper. [unknown-argument]"
    )


def test_a_script_outside_the_checkout_is_read(tmp_path_factory):
    script = tmp_path_factory.mktemp("elsewhere") / "edge.sh"
    script.write_text("openstack overcloud deploy --templates -e b")
    assert cases(read(f"DEPLOY -e a\n{script}")) == ["a", "b"]


def test_one_unknown_word_for_a_flag_without_effect_is_a_note():
    (command,) = read('DEPLOY --log-file d-$(date +%F).log --timeout "$T" --ntp-server "$N"')
    assert [(each.key, each.severity) for each in command.findings] == [
        ("the output of date", "note"),
        ("$T", "note"),
        ("$N", "error"),
    ]
    assert command.complete


def test_an_unknown_argument_keeps_its_place_among_the_files():
    (command,) = read("DEPLOY -e a $X -e b -e $Y -b $Z")
    assert (command.unknown_at, command.unknown_files) == ((1, 2), ("--baremetal-deployment",))


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("if true; then\n echo", (2, 1), "This block lacks its fi."),
        ("echo 'a\necho b", (2, 6), "This quote is never closed."),
        ("echo a\ndone", (3, 1), "This closes nothing that is open."),
        ("echo a | | b", (2, 10), "This is not what the shell expects here."),
    ],
)
def test_code_that_does_not_parse_is_an_error(text, place, message):
    (command,) = read(f"DEPLOY -e a\n{text}\nDEPLOY -e b")
    assert (said(command), files(command)) == ([("invalid-script", "error", place, message)], ["a"])


def test_a_script_that_only_names_its_command_at_run_time_says_what_to_supply():
    (finding,) = refusal('deploy() { DEPLOY -e a; }\n"$@"')
    assert (finding.position.line, finding.fix) == (2, "Supply it with --var 1=VALUE.")


def test_windows_line_ends_are_a_warning_and_the_script_is_still_read():
    (command,) = read("\ufeff# site\r\nDEPLOY \\\r\n  -e a \\\r\n  -e b\r")
    message = "This file has Windows line ends, so bash will cut its commands short."
    assert said(command) == [("crlf-script", "warning", (1, 7), message)]
    assert (files(command), command.complete) == (["a", "b"], True)


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("sed -i s/a/b/ list.txt", "error"),
        ("echo x | tee -a list.txt", "error"),
        ("cp /srv/list.txt .", "error"),
        ("prepare --output-env-file list.txt", "note"),
    ],
)
def test_a_file_that_the_script_changes_first_is_reported(text, severity):
    (command,) = read(f"{text}\nDEPLOY -e list.txt\nsed -i s/a/b/ list.txt")
    message = "list.txt is written again at deploy.sh:1, and only the copy here is checked."
    assert said(command) == [("rewritten-file", severity, (2, 43), message)]


def test_a_comment_declares_a_file_absent(tmp_path):
    (command,) = read(
        "# compose-env: absent $T/images.yaml=images from the registry\n"
        "# compose-env: absent ~/secrets.sh=secrets\n"
        "# compose-env: absent pw.yaml=secrets\n"
        "echo '# compose-env: absent no.yaml=secrets'\n"
        "T=env; . ~/secrets.sh; prepare -o $T/images.yaml\n"
        "[ -f pw.yaml ] && A='-e pw.yaml'\nDEPLOY -e $T/images.yaml $A",
        PathMap({"/home/stack": str(tmp_path / "lib")}),
    )
    assert (files(command), command.findings) == (["env/images.yaml", "pw.yaml"], ())
    assert command.absent == {
        str(tmp_path / "env/images.yaml"): "images",
        str(tmp_path / "lib/secrets.sh"): "secrets",
        str(tmp_path / "pw.yaml"): "secrets",
    }


def test_a_comment_that_declares_nothing_is_an_error():
    (command,) = read("DEPLOY  # compose-env: absent pw.yaml")
    message = "This comment declares no file as absent."
    assert said(command) == [("invalid-script", "error", (1, 41), message)]


def test_only_real_comments_are_comments():
    Path("x.sh").write_text(
        "# one\nA=(a # two\n)\necho '# no' a#no ${#A} \\\n `# three` \\\n# four\n -e\ncat <<E\n# no\nE\n"
    )
    assert [(position[1:], text) for position, text in script_comments("x.sh")] == [
        ((1, 1), "# one"),
        ((2, 6), "# two"),
        ((5, 3), "# three"),
        ((6, 1), "# four"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "GENERATE -o r.yaml Controller Compute:Edge Controller",
        "GENERATE Controller Compute:Edge --output-file=r.yaml",
        "(cd env; GENERATE --skip-validate Controller Compute:Edge > ../r.yaml)",
        "[ -f r.yaml ] || GENERATE -or.yaml Controller Compute:Edge",
    ],
)
def test_generated_roles_are_recorded(text, tmp_path):
    text = text.replace("GENERATE", "openstack overcloud roles generate")
    (command,) = read(f"{text}\nDEPLOY -r r.yaml")
    ((path, roles),) = command.generated_roles.items()
    assert (path, command.roles_file.path, command.findings) == (f"{tmp_path}/r.yaml", "r.yaml", ())
    assert [role.path for role in roles] == ["Controller", "Compute:Edge"]


def test_generated_roles_follow_their_folder_their_branch_and_later_changes():
    generate = "openstack overcloud roles generate -o r.yaml"
    (command,) = read(f"{generate} --roles-path lib Own\nDEPLOY -r r.yaml")
    assert [each.path for each in command.generated_roles_path.values()] == ["lib"]
    both = read(f"if ping x; then {generate} A; else {generate} B; fi\nDEPLOY -r r.yaml")
    assert [role.path for x in both for (role,) in x.generated_roles.values()] == ["B", "A"]
    (command,) = read(f"{generate} A\nsed -i /Ntp/d r.yaml\nDEPLOY -r r.yaml")
    message = "r.yaml is written at deploy.sh:2, so what it holds is not known."
    assert (command.generated_roles, command.findings[0].message) == ({}, message)


def test_the_outputs_of_provisioning_are_followed():
    (command,) = read(
        "openstack overcloud network provision -y -o n.out.yaml n.yaml\n"
        "openstack overcloud network vip provision --output v.out.yaml v.yaml\n"
        "openstack overcloud node provision --stack overcloud b.yaml --output=b.out.yaml\n"
        "DEPLOY -n n.yaml -e n.out.yaml -e v.out.yaml -e b.out.yaml"
    )
    assert (list(command.absent.values()), command.findings) == (["networks", "vips", "nodes"], ())
    assert (command.vip_file.path, command.baremetal_file.path) == ("v.yaml", "b.yaml")
