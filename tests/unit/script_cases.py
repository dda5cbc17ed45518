# ruff: noqa: E501
"""Scripts, and the files that each deploy command in them passes with -e.

The unit tests ask our reader, and the tools tests ask bash. `DEPLOY` is short for the command.
"""

DEPLOY = "openstack overcloud deploy --templates"

FILES = {
    "env/10-a.yaml": "",
    "env/20-b.yaml": "",
    "env/.hidden.yaml": "",
    "env/notes.txt": "",
    "list.txt": "-e a.yaml\n-e b.yaml\n",
    "lib/settings.sh": 'HERE=$(dirname "${BASH_SOURCE[0]}")\nARGS=(-e "$HERE/a.yaml")\nreturn\nARGS=',
    "lib/child.sh": f'{DEPLOY} -e "$1"',
}

CASES = {
    "continued lines": ("DEPLOY \\\n  -e a.yaml \\\n\t-e b\\\n.yaml", "a.yaml b.yaml"),
    "chained variables": ('A=x\nB=$A/y\nC=$A/$B.yaml\nDEPLOY -e $C -e "${A}.yaml"', "x/x/y.yaml x.yaml"),
    "variables side by side": ("a=x b=y\nDEPLOY -e $a/$b.yaml -e $a/$b-$a/z", "x/y.yaml x/y-x/z"),
    "export": ("export A=a.yaml B='b.yaml'\nreadonly C=c\nDEPLOY -e $A -e $B -e $C", "a.yaml b.yaml c"),
    "a string of flags": ('A="-e a"\nA="$A -e b"\nA+=" \\\n -e c"\nDEPLOY $A', "a b c"),
    "defaults": ('E=\nDEPLOY -e ${X:-a} -e "${E:-b}" -e ${Y:=c} -e $Y ${E:+-e d} ${Y:+-e e}', "a b c c e"),
    "trimming": ("P=x/y/z.tar.gz\nDEPLOY -e ${P%/*} -e ${P##*/} -e ${P%%.*} -e ${P#*/}", "x/y z.tar.gz x/y/z y/z.tar.gz"),
    "replacing": ("P=a-b-c\nDEPLOY -e ${P/-/_} -e ${P//-/_} -e ${P/%c/d} -e ${P^^}", "a_b-c a_b_c a-b-d A-B-C"),
    "slices": ("P=abcdef\nDEPLOY -e ${P:1:2} -e ${P: -2} -e ${#P}", "bc ef 6"),
    "indirection": ("N=P P=a\nDEPLOY -e ${!N}", "a"),
    "arrays": ('A=(\n -e a # it\'s (first)\n #-e x\n -e "b"\n)\nA+=(-e c)\nDEPLOY "${A[@]}" -e ${A[1]}', "a b c a"),
    "a prefix for each item": ("A=(a b)\nDEPLOY ${A[@]/#/-e }", "a b"),
    "an empty array": ('declare -a A=()\nDEPLOY "${A[@]}" ${A[@]+"${A[@]}"} -e a "$@"', "a"),
    "set": ('set -eu -o pipefail\nset -- -e x\nshift 2\nset -- "$@" -e a\nDEPLOY "$@"', "a"),
    "source": ('. lib/settings.sh\nDEPLOY "${ARGS[@]}"', "lib/a.yaml"),
    "home": ("A=~/a\nDEPLOY -e $A -e ~/b -e $HOME/c -e ${X:-~/d}", "home/a home/b home/c home/d"),
    "cd": ("cd env\nDEPLOY -e a -e $PWD/b -e ../c -e `pwd`/d", "env/a env/b c env/d"),
    "cd in a subshell": ("(cd env; A=1)\npushd lib >/dev/null\npopd\nDEPLOY -e a", "a"),
    "the script's folder": (
        'D="$(cd "$(dirname "${BASH_SOURCE[0]}")" >/dev/null 2>&1 && pwd)"\ncd env\n'
        'DEPLOY -e "$D/a" -e $(dirname $(readlink -f $0))/b -e ${0%/*}/$(basename $0 .sh)',
        "a b deploy",
    ),
    "prefixes": ("time A=1 env B=2 timeout 9 nice DEPLOY -e a\nexec DEPLOY -e b", "a; b"),
    "time before a block": ("time { DEPLOY -e a; }\ntime ( DEPLOY -e b )", "a; b"),
    "global options": ("openstack --debug overcloud deploy --templates -e a", "a"),
    "the command in a variable": ('C="DEPLOY"\n$C -e a\neval "$C -e b"\nbash -c "$C -e c"', "a; b; c"),
    "wrappers": ('run() { echo "$*"; "$@"; }\nev() { eval $*; }\nrun DEPLOY -e a\nev time DEPLOY -e b', "a; b"),
    "functions": ('f=z\ngo() { local f=$1; shift; DEPLOY -e $f "${@:2}"; }\ngo a x -e b\nDEPLOY -e $f', "a b; z"),
    "a function's output": ('flags() { echo -n "-e a "; printf -- "-e %s " b c; }\nDEPLOY $(flags)', "a b c"),
    "redirects": ("DEPLOY -e a > log 2>&1 -e b </dev/null | tee -a out && echo done", "a b"),
    "a here-document": ("cat <<EOF\nDEPLOY -e x\nEOF\nDEPLOY -e a", "a"),
    "mentions": ('# DEPLOY -e x\necho DEPLOY -e x\necho "DEPLOY"\nDEPLOY -e a # -e x', "a"),
    "a comment in backticks": ("DEPLOY -e a `# why` \\\n `# -e x` \\\n -e b", "a b"),
    "if": (
        'T=no\nif [ "$T" = yes ]; then A=x; elif [[ $T == n* && -d env ]]; then A=a; else A=y; fi\n'
        "[ -f nowhere ] && A=z\n[ ! -f list.txt -o -z \"$A\" ] || B=b\nDEPLOY -e $A -e $B",
        "a b",
    ),
    "a default by test": ('[ -z "$SITE" ] && SITE=a\nDEPLOY -e $SITE', "a"),
    "case": ("S=edge1\ncase $S in\n central) A=x;;\n far|edge*) A=a;;\n *) A=y;;\nesac\nDEPLOY -e $A", "a"),
    "for": ('for n in a x b y; do [ $n = x ] && continue; [ $n = y ] && break; A+=" -e $n"; done\nDEPLOY $A', "a b"),
    "a deploy for each stack": ("for s in a b; do DEPLOY --stack $s -e $s.yaml; done", "a.yaml; b.yaml"),
    "globs": ('for f in "$PWD"/env/*.yaml; do A+=(-e "$f"); done\nDEPLOY "${A[@]}"', "env/10-a.yaml env/20-b.yaml"),
    "ls": ('for f in $(ls env/1*.yaml); do A="-e $f"; done\nDEPLOY $A', "env/10-a.yaml"),
    "braces": ("DEPLOY -e{a,b}.yaml -ex{08..10}", "a.yaml b.yaml x08 x09 x10"),
    "a list in a file": ("DEPLOY $(cat list.txt) $(< list.txt)", "a.yaml b.yaml a.yaml b.yaml"),
    "options of the script": (
        'A=a\nwhile getopts e: o; do A=$OPTARG; done\nwhile [ $# -gt 0 ]; do A=$1; shift; done\nDEPLOY -e $A',
        "a",
    ),
    "nullglob": ('shopt -s nullglob\nfor f in env/*.yml; do A+=" -e $f"; done\nDEPLOY -e a ${A:-}', "a"),
    "arguments of source": ("set -- b\n. lib/child.sh a\nDEPLOY -e $1", "a; b"),
    "retries": ("until DEPLOY -e a; do sleep 1; done", "a"),
    "code after exit": ("DEPLOY -e a\nexit 0\nDEPLOY -e x", "a"),
    "another script": ("bash lib/child.sh a", "a"),
    "the main guard": ('main() { DEPLOY -e a; }\n[[ "${BASH_SOURCE[0]}" == "$0" ]] && main "$@"', "a"),
    "quotes": ("DEPLOY -e 'é$x' -e \"a\\$b\" -e a\\#b -e $'c' -e x#y", "é$x a$b a#b c x#y"),
}  # fmt: skip


def write_case(folder, text):
    for name, content in {**FILES, "deploy.sh": text.replace("DEPLOY", DEPLOY) + "\n"}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content.encode())


def expected_files(name):
    return [command.split() for command in CASES[name][1].split(";")]
