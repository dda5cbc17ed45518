"""OpenShift specs for tests, and their deploy scripts."""

import os
import subprocess

import yaml

import composer

BUILT_IN = ["openshift-ha", "openshift-pacemaker", "openshift-gluster"]
NATIVE_VERSIONS = ["3.6", "3.7", "3.9", "3.10", "3.11"]

MASTER, WORKER, INFRA = "OpenShift::Master", "OpenShift::Worker", "OpenShift::Infra"
GLUSTERFS, ETCD, BALANCER = "OpenShift::GlusterFS", "OpenShift::Etcd", "OpenShift::LoadBalancer"

AWKWARD_PASSWORD = """it's "a" \\n $HOME `id` #: é & {x}"""
WITH_SECRETS = {
    "extends": "openshift-gluster",
    "openshift": {
        "vars": {
            "oreg_auth_user": "deployer",
            "oreg_auth_password": {"from_env": "REGISTRY_PASSWORD"},
            "openshift_master_identity_providers": [
                {"name": "SECRET", "kind": "LDAP", "bindPassword": {"from_env": "LDAP_PASSWORD"}}
            ],
        }
    },
}


def built_in(name, *overrides, **options):
    return composer.compose(name, overrides=overrides, **options)


def osev3(composition):
    return yaml.safe_load(composition.emit("openshift-inventory"))["all"]["children"]["OSEv3"]


def run_deploy_script(folder, **variables):
    """Runs deploy.sh. The stand-in for `openstack` keeps the last file that it is given."""
    programs = folder.parent / "bin"
    programs.mkdir(exist_ok=True)
    (programs / "openstack").write_text(
        '#!/bin/bash\necho "${@: -1}"\ncp -p "${@: -1}" ../last-file.yaml\n'
    )
    (programs / "openstack").chmod(0o755)
    variables["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run([folder / "deploy.sh"], env=variables, capture_output=True, text=True)
