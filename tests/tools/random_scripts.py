"""Random deploy scripts, which are harmless to run: they only start the stand-ins of `PROGRAMS`.

Each line of a table is a form. A word in angle brackets stands for a form of that table.
$U, $V, `flip` and `oracle` differ from run to run, and the reader is told none of them.
Bash 5.2 loses the first semicolon after a here-document in `$(...)`, so each is given a spare one.
"""

import random
import re

FILES = {
    "env/10-a.yaml": "",
    "env/20-b.yaml": "",
    "env/deep/c.yaml": "",
    "list.txt": "-e l.yaml\n-e m.yaml\n",
    "lib/set.sh": 'A=sourced\nL+=(-e "${1:-s}")\nflip 3 && return\nB=late\n',
    "lib/child.sh": 'openstack overcloud deploy --templates -e "c$1" -e "x${A:-none}"\n',
}
PROGRAMS = {
    "openstack": '{ printf "%s\\0" "$PWD" "$@"; printf "\\001"; } >> "$RECORD"',
    "flip": "return $(( (FLIPS >> $1) & 1 ))",
    "oracle": 'echo "$ORACLE"',
}

_TABLES = {
    "var": "A\nB\nC",
    "bit": "0\n1\n2",
    "text": "a\nb\nab.c\nx/y-z\nenv\n1\nB",
    "part": r"""<text>
<text>
<text>
$<var>
${<var>}
"$<var>"
"$<var>"
'<text> <text>'
"<text> $<var>"
""
${<var>:-<text>}
"${<var>:-}"
${<var>-<text>}
${<var>:+<text>}
"${<var>:+-e <text>}"
${<var>:=<text>}
${<var>%.*}
${<var>#*/}
${<var>##*[a-b]}
${<var>/a/<text>}
${<var>//[ab]}
${<var>^^}
${<var>:1:2}
${#<var>}
${L[1]}
${L[-1]:-n}
${#L[@]}
"${L[*]}"
${1:-p}
$#
$(echo <word>)
"$(echo -n <word>; echo <word>)"
`echo <text>`
$(printf '%s.' <word> <word>)
$(basename <text>)
$(dirname "$<var>")
"$(<statement>; echo <text>)"
$(f)
{<text>,<text>}
{1..2}
\ a
\$
$'a\tb'
<rare part>""",
    "rare part": r"""$U
"$V"
${U:+u}
$(oracle)
$((1 + 1))
$((C = 2))
{a..c}
${!C}
${<var>@Q}
$'\x61'
~
$?
$(echo -e 'a\tb')
${<var>/a/&&}
${<var>#[[:alpha:]]}
${L[C]}
$(flip <bit> && echo a || echo b)""",
    "word": "<part>\n<part>\n<part>\n<part><part>\n<text><part>",
    "arguments": r"""-e <word>
-e <word>
-e <word> <arguments>
$<var>
"${L[@]}"
${L[@]} <arguments>
"${L[@]:1}"
${L[@]/#/p}
"$@"
$*
env/*.yaml
*/[0-1]*
$(cat list.txt)
$(< list.txt)""",
    "condition": r"""flip <bit>
flip <bit>
[ "$U" = <text> ]
[ -n "$V" ]
[[ $U == a* ]]
[ "x$U" != xb ]
[ "$<var>" = <text> ]
[ -z "$<var>" ]
[ $<var> ]
[ ! "$<var>" = a -o "$<var>" = b ]
[[ $<var> == *a* || -z $<var> && -d env ]]
[[ ! ( $<var> != <text> ) ]]
[[ $<var> =~ ^(a|b) ]]
[ ${#L[@]} -gt 2 ]
[ -f env/10-a.yaml ]
[ -e <text> ]
(( ${#<var>} > 1 ))
true
false
! <condition>
f
<var>=$(flip <bit>)
echo a | flip <bit>
{ <condition> && <condition>; }""",
    "deploy": r"""DEPLOY <arguments>
DEPLOY <arguments>
DEPLOY <arguments> \⏎ <arguments>
DEPLOY <arguments> 2>&1 | cat
time DEPLOY <arguments>
<var>=<word> DEPLOY <arguments>
env Z=1 timeout 9 DEPLOY <arguments>
eval DEPLOY <arguments>
run DEPLOY <arguments>
bash -c 'DEPLOY -e "x${A:-none}" "$@"' zero <arguments>
bash <<EOF⏎DEPLOY -e x$<var>⏎EOF⏎:; :
echo "DEPLOY -e <text>" | sh
echo <text> | xargs DEPLOY -e
bash "$TOP/lib/child.sh" <word>
openstack overcloud $(echo deploy) --templates <arguments>""",
    "jump": "return\nreturn 1\nbreak\ncontinue\nexit\nbreak 2",
    "statement": r"""<var>=<word>
<var>=<word>
<var>=<word> <var>=<word>
<var>+=" -e "<word>
<var>="$<var> -e <text>"
export <var>=<word> <var>=<word>
export <var>
L=(<arguments>)
L+=(<arguments>)
L[1]=<word>
set -- <arguments>
shift
<var>=; unset <var>
if <condition>; then <block>; fi
if <condition>; then <block>; else <block>; fi
if <condition>⏎then <block>⏎elif <condition>; then <block>⏎else <block>⏎fi
<condition> && <simple>
<condition> || <simple>
<condition> && <simple> || <simple>
case $U in a) <block>;; b|env) <block>;; *) <block>;; esac
case <word> in (a*) <block>;;⏎ "") <block>⏎esac
for C in <word> <word>; do <block>; done
for C in a b; do <condition> && continue; <block>; <condition> && break; <block>; done
while flip <bit>; do <block>; break; done
f
f <arguments>
g() { local <var>=<word>; <condition> && return; <simple>; }; g <word>
(<block>)
{ <block>; } > /dev/null
<simple> | <simple>
cd "$TOP/env"
cd "$TOP"
pushd "$TOP/env/deep" > /dev/null; <simple>; popd > /dev/null
. "$TOP/lib/set.sh"
eval '<var>=<text>'
: # DEPLOY -e <text> it's
cat > /dev/null <<'EOF'⏎DEPLOY -e x⏎- "⏎EOF⏎:; :
<deploy>
<rare statement>""",
    "rare statement": r"""<condition> && <jump>
IFS=/
IFS=$'\n'
set -f
set -a
shopt -s nullglob
shopt -s dotglob
declare -u <var>
declare -n C=A
readonly <var>
unset 'L[0]'
L[5]=x
read <var> <<< <text>
printf -v <var> %s <text>
let C=3
((C++))
for ((n = 0; n < 2; n++)); do <block>; done
while read -r C; do <block>; done < "$TOP/list.txt"
for C in $V; do <block>; done
eval "$(oracle)"
eval "<var>=$U"
if <condition>; then f() { <simple>; }; fi
cd nowhere
case a in a) <simple> ;& b) <simple>;; esac
. "$TOP/lib/set.sh" <word>
trap 'DEPLOY -e t' EXIT
echo "DEPLOY -e w" > "$TOP/made.sh"; bash "$TOP/made.sh"
${V:+true} DEPLOY -e v""",
    "simple": '<var>=<word>\n<var>+=" -e <text>"\nL+=(<arguments>)\necho <word>\nshift\n<deploy>',
    "block": "<statement>\n<simple>\n<simple>; <statement>",
}
_FORMS = {name: table.split("\n") for name, table in _TABLES.items()}
_SLOT = re.compile(f"<({'|'.join(_FORMS)})>")
_MAX_DEPTH = 6
_START = """\
TOP=$PWD A=a B='-e b' C= L=()
run() { "$@"; }
f() { local C=$1; flip 2 && return 1; B=f$A; echo "f$C"; }
"""


def _filled(form, chance, depth):
    def fill(slot):
        forms = _FORMS[slot[1]]
        return _filled(chance.choice(forms if depth < _MAX_DEPTH else forms[:2]), chance, depth + 1)

    return _SLOT.sub(fill, form)


def random_script(seed):
    chance = random.Random(seed)
    forms = ["<statement>"] * chance.randint(1, 4) + ["<deploy>"]
    text = "".join(_filled(form, chance, 0) + "\n" for form in forms).replace("⏎", "\n")
    return _START + text.replace("DEPLOY", "openstack overcloud deploy --templates")


def surroundings(seed):
    """The variables of one run."""
    chance = random.Random(seed)
    return {
        "U": chance.choice(["", "a", "b", "ab", "env"]),
        "V": chance.choice(["", "v", "-e v"]),
        "ORACLE": chance.choice(["", "A=o", "C=o"]),
        "FLIPS": str(chance.randrange(16)),
    }
