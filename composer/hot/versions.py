"""The versions of the template language, and what each added."""

from collections.abc import Mapping

NAMED_VERSIONS = {
    "newton": "2016-10-14",
    "ocata": "2017-02-24",
    "pike": "2017-09-01",
    "queens": "2018-03-02",
    "rocky": "2018-08-31",
    "wallaby": "2021-04-16",
}
FIRST = "2013-05-23"
PATHS_IN_ATTRIBUTES, REPEAT, JSON_IN_TEXT = "2014-10-16", "2015-04-30", "2015-10-15"
NEWTON, OCATA, PIKE, QUEENS, _, WALLABY = NAMED_VERSIONS.values()
DATES = (FIRST, PATHS_IN_ATTRIBUTES, REPEAT, JSON_IN_TEXT, "2016-04-08", *NAMED_VERSIONS.values())

_ADDED = {
    FIRST: "get_attr get_file get_param get_resource list_join resource_facade str_replace",
    REPEAT: "digest repeat",
    JSON_IN_TEXT: "str_split",
    "2016-04-08": "map_merge",
    NEWTON: "if map_replace yaql",
    OCATA: "filter str_replace_strict",
    PIKE: "contains list_concat list_concat_unique make_url str_replace_vstrict",
}
# Before its version, a function's name is only a key of plain data.
FUNCTIONS: Mapping[str, str] = {
    name: date for date, names in _ADDED.items() for name in names.split()
}
CONDITION_FUNCTIONS: Mapping[str, str] = {
    **dict.fromkeys(("and", "equals", "get_param", "not", "or"), NEWTON),
    **dict.fromkeys(("contains", "yaql"), PIKE),
}
# CloudFormation's functions, and the version that dropped each.
REMOVED: Mapping[str, str] = {
    "Ref": PATHS_IN_ATTRIBUTES,
    "Fn::Select": JSON_IN_TEXT,
    **{
        f"Fn::{name}": PATHS_IN_ATTRIBUTES
        for name in "Base64 GetAZs Join MemberListToMap Replace ResourceFacade Split".split()  # noqa: SIM905
    },
}


def date_of(version: object) -> str | None:
    date = NAMED_VERSIONS.get(str(version), str(version))
    return date if date in DATES else None


def name_of(date: str) -> str:
    return next((name for name, named in NAMED_VERSIONS.items() if named == date), date)
