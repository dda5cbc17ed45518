"""Made-up secrets, and the places where people keep real ones."""

import string

_WORDS = ("hunter", "sunshine", "swordfish", "dragonfly", "tiramisu", "letmein", "zanzibar")
SECRET_NAMES = (
    "AdminPassword",
    "kube_api_pwd",
    "ldap::bindpw",
    "sssd::ldap_default_authtok",
    "site::passwords::galera",
    "rhsm_activation_key",
    "snmp::ro_community",
    "DB_PASS",
    "redis::masterauth",
    "swift_hash_path_suffix",
)


def made_up_secret(chance):
    """As generators make them, and as people do."""

    def drawn(letters, count):
        return "".join(chance.choice(letters) for _ in range(count))

    word = chance.choice(_WORDS)
    return chance.choice(
        [
            drawn(string.ascii_letters + string.digits, 25),
            drawn("0123456789abcdef", 32),
            f"FAKE{chance.randrange(10, 99)}xx",
            word,
            f"{word}{chance.randrange(100)}",
            f"{word.title()}{chance.randrange(1990, 2030)}",
        ]
    )


def _under(name, form="{}"):
    return lambda secret: {name: form.replace("{}", secret)}


# Each gives a map of free-form data that holds the secret.
CARRIERS = [
    *map(_under, SECRET_NAMES),
    *map(_under, ("acme::geheimnis", "acme::mdp", "acme::bind", "acme::data", "x")),
    _under("acme::url", "https://me:{}@example.org/"),
    _under("acme::url", "https://{}@git.example.org/a.git"),
    _under("acme::url", "https://me:a/{}@example.org/"),
    _under("acme::url", "https://192.0.2.1/v1/a.tgz?temp_url_sig={}&temp_url_expires=1"),
    _under("acme::url", "https://example.org/a?q={}"),
    _under("acme::url", "https://example.org/a?{}"),
    _under("acme::url", "https://example.org/a#{}"),
    _under("acme::url", "jdbc:sqlserver://db;user=sa;password={}"),
    _under("acme::proxy", "me:{}@proxy:3128"),
    _under("acme::server", "me:{}"),
    _under("acme::bind", "cn=admin,dc=example,dc=com:{}"),
    _under("acme::url", "https://hooks.example.org/services/{}"),
    _under("acme::user", "admin:{}"),
    _under("acme::user", "admin/{}"),
    _under("acme::account", "admin|{}"),
    _under("acme::target", "me:{}"),
    _under("acme::access_id"),
    _under("acme::connection", "host=db user=nova password={}"),
    _under("acme::command", "mysql -u root -p{}"),
    _under("acme::command", "ipmitool -U admin -P {} power on"),
    _under("acme::command", "curl -u admin:{} https://example.org"),
    _under("acme::command", "acmectl join {}"),
    _under("acme::script", "#!/bin/bash\nacmectl join {}\n"),
    _under("acme::description", "Log in with --password {}"),
    _under("acme::header", "Authorization: Bearer {}"),
    _under("acme::json", '{"a": [{"bindpw": "{}"}]}'),
    _under("acme::json", '{"zorb": "{}", "zorb": 1}'),
    _under("acme::json", "{'key': '{}'"),
    _under("acme::lookup", "%{hiera('a')}{}"),
    _under("acme::password", "{{ lookup('env', 'PW') | default('{}') }}"),
    _under("KernelArgs", "quiet rd.iscsi.password={}"),
    lambda secret: {"snmp::snmpd_config": [f"createUser ro SHA {secret}", f"rocommunity {secret}"]},
    lambda secret: {"acme::servers": ["db", "--password", secret]},
    lambda secret: {"acme::env": [{"name": "DB_PASSWORD", "value": secret}]},
    lambda secret: {"acme::users": {"alice": secret}},
    lambda secret: {"acme::tokens": {secret: "admin"}},
    lambda secret: {"acme::mirrors": {f"https://me:{secret}@example.org/": "main"}},
    lambda secret: {"acme::db": {f"password:{secret}": None}},
    lambda secret: {"ContainerImageRegistryCredentials": {"registry.example.org": {"me": secret}}},
]

_TEMPLATE = "heat_template_version: rocky\n"
_CONFIG = (
    _TEMPLATE + "resources:\n  a:\n    type: OS::Heat::SoftwareConfig\n    properties:\n      "
)
# Files by name, with SECRET where the secret goes.
FILE_CARRIERS = {
    "key.pem": "-----BEGIN PRIVATE KEY-----\nMIIEvQx9Zk+SECRET\n-----END PRIVATE KEY-----\n",
    "token.txt": "SECRET\n",
    "root.sh": "#!/bin/bash\necho root:SECRET | chpasswd\n",
    "register.sh": "subscription-manager register --username me \\\n  --password SECRET\n",
    "variable.sh": "export ZORB='SECRET'\n",
    "fetch.sh": "curl -u me:SECRET https://example.org/\n",
    "sssd.conf": "[domain/a]\nldap_default_authtok = SECRET\n",
    "keepalived.conf": "authentication {\n  auth_pass SECRET\n}\n",
    "wifi.j2": "network_config:\n- {type: interface, name: nic1, psk: SECRET}\n",
    "comment.yaml": "parameter_defaults:\n  # AdminPassword: SECRET\n  Debug: true\n",
    "repeat.yaml": "parameter_defaults:\n  AdminPassword: SECRET\n  AdminPassword: ''\n",
    "role.yaml": "parameter_defaults:\n  ComputeParameters: {RhsmVars: {rhsm_password: SECRET}}\n",
    "nodes.yaml": "- name: Compute\n  ansible_playbooks: [{extra_vars: {pm_password: SECRET}}]\n",
    "default.yaml": _TEMPLATE
    + "parameters:\n  Site: {type: string, hidden: true, default: SECRET}\n",
    "script.yaml": _CONFIG
    + "config: |\n        #!/bin/bash\n        echo root:SECRET | chpasswd\n",
    "cloud.yaml": _CONFIG + "cloud_config: {chpasswd: {list: 'root:SECRET'}}\n",
    "replace.yaml": _CONFIG
    + "config: {str_replace: {template: login $pw, params: {$pw: SECRET}}}\n",
    "join.yaml": _CONFIG + "password: {list_join: ['', [SECRET, {get_param: Site}]]}\n",
}
