heat_template_version: queens

description: >
  Makes a role's hosts Kubernetes masters, and runs Kubespray from the undercloud
  on all masters, workers and etcd members.

parameters:
  KubesprayVersion:
    type: string
    description: The tag of Kubespray to run, such as v2.31.0.
    constraints:
      - allowed_pattern: v?[0-9]+\.[0-9]+[A-Za-z0-9._+-]*
        description: Name a tag of Kubespray, such as v2.31.0.
  KubespraySource:
    type: string
    default: https://github.com/kubernetes-sigs/kubespray.git
    description: >
      A git URL, which is checked out at the tag, or the absolute path of a folder
      on the undercloud, which is used as it is.
  KubesprayAnsiblePlaybook:
    type: string
    default: ''
    description: >
      The ansible-playbook program, of the Ansible that this Kubespray needs. By default,
      one is installed from Kubespray's requirements; before v2.12, the undercloud's own is used.
  KubesprayVars:
    type: json
    default: {}
    hidden: true
    description: >
      Kubespray's variables. Text in them is never read as a Jinja template. A value may be
      a map with the one key jinja, from_env or from_vault.
  KubesprayRoleVars:
    type: json
    default: {}
    hidden: true
    description: For each role name, Kubespray's variables for that role's hosts alone.
  KubespraySecrets:
    type: json
    default: {}
    hidden: true
    description: The value of each name that a from_env refers to.
  KubesprayVault:
    type: json
    default: {}
    description: The file and password_file, on the undercloud, of the vault for from_vault.
  KubernetesKubeconfigOwner:
    type: string
    default: stack
    description: >
      Who gets the administrator's kubeconfig when Kubespray runs as root, as under
      Mistral. Otherwise the user who runs it does.
  KubesprayGroups:
    type: json
    default: {masters: kube_control_plane, workers: kube_node, etcd: etcd, cluster: k8s_cluster}
    description: The names that this Kubespray has for its groups.
  KubernetesFirstMaster:
    type: string
    default: ''
    description: The host name of the master that founds the cluster. By default, the first by name.
  KubernetesNetwork:
    type: string
    default: ctlplane
    description: The name_lower of the network whose addresses Kubernetes uses.
    constraints:
      - allowed_pattern: '[A-Za-z0-9_-]+'
        description: Give the name_lower of a network, such as internal_api.
  KubernetesMasterFirewallRules:
    type: json
    default: {}
    description: The ports that masters open, as rules by name.

  # TripleO passes these to every service.
  ServiceData: {type: json, default: {}}
  ServiceNetMap: {type: json, default: {}}
  EndpointMap: {type: json, default: {}}
  DefaultPasswords: {type: json, default: {}}
  RoleName: {type: string, default: ''}
  RoleParameters: {type: json, default: {}}

resources:
  Node:
    type: kubernetes-node.yaml
    properties:
      ServiceName: kubernetes_master
      ServiceRules: {get_param: KubernetesMasterFirewallRules}
      ServiceData: {get_param: ServiceData}

outputs:
  role_data:
    description: Role data of the kubernetes_master service.
    value:
      map_merge:
        - {get_attr: [Node, role_data]}
        # Nothing here depends on the role, so TripleO keeps one copy of these tasks.
        - external_deploy_tasks:
            # Step 1 has opened the firewall by now.
            - name: Deploy Kubernetes with Kubespray
              when: step|int == 2
              vars:
                kubespray_folder: '{{ playbook_dir }}/kubespray'
                kubespray_network: {get_param: KubernetesNetwork}
              # Mistral's container reaches the undercloud over SSH, as a user who can neither
              # write to playbook_dir nor read the key for the nodes.
              become: "{{ ansible_connection | default('local') != 'local' }}"
              block:
                - name: Make Kubespray's folder
                  file:
                    path: '{{ kubespray_folder }}'
                    state: directory
                    mode: '0700'
                # TripleO commits playbook_dir to git, and clears the files that git tracks.
                - name: Keep Kubespray's folder out of git
                  copy:
                    dest: '{{ kubespray_folder }}/.gitignore'
                    content: "*\n"
                - name: Write the script that runs Kubespray
                  copy:
                    dest: '{{ kubespray_folder }}/run_kubespray.py'
                    content: {get_file: run_kubespray.py}
                - name: Write Kubespray's settings
                  no_log: true
                  copy:
                    dest: '{{ kubespray_folder }}/settings.json'
                    mode: '0600'
                    content:
                      # In JSON these pairs occur only inside text, where an escape means
                      # the same to the script and nothing to Jinja.
                      str_replace:
                        params:
                          '{{': '\u007b\u007b'
                          '{%': '\u007b%'
                          '{#': '\u007b#'
                        template:
                          # list_join writes a map as JSON.
                          list_join:
                            - ''
                            - - version: {get_param: KubesprayVersion}
                                source: {get_param: KubespraySource}
                                program: {get_param: KubesprayAnsiblePlaybook}
                                groups: {get_param: KubesprayGroups}
                                first_master: {get_param: KubernetesFirstMaster}
                                network: {get_param: KubernetesNetwork}
                                vars: {get_param: KubesprayVars}
                                role_vars: {get_param: KubesprayRoleVars}
                                secrets: {get_param: KubespraySecrets}
                                vault: {get_param: KubesprayVault}
                                owner: {get_param: KubernetesKubeconfigOwner}
                - name: Write what TripleO knows of the Kubernetes hosts
                  copy:
                    dest: '{{ kubespray_folder }}/overcloud.json'
                    mode: '0600'
                    content: |
                      {% set hosts = {} %}
                      {% for role in ['master', 'worker', 'etcd'] %}
                      {%   for host in groups.get('kubernetes_' ~ role, []) %}
                      {%     set known = hostvars[host] %}
                      {%     set kept = hosts.setdefault(host, {}) %}
                      {%     for name in ['ansible_host', 'ansible_port', 'ansible_connection',
                                          'ansible_user', 'ansible_ssh_user',
                                          'ansible_ssh_private_key_file', 'ansible_ssh_common_args',
                                          kubespray_network ~ '_ip'] if name in known %}
                      {%       set _ = kept.update({name: known[name]}) %}
                      {%     endfor %}
                      {%   endfor %}
                      {% endfor %}
                      {{ {'hosts': hosts,
                          'groups': groups,
                          'stack': plan | default('overcloud'),
                          'key': ansible_ssh_private_key_file | default(none),
                          'limit': lookup('inventory_hostnames', ansible_limit, wantlist=true)
                                   if ansible_limit | default(none) else none} | to_json }}
                - name: Run Kubespray, which logs to kubespray/kubespray.log beside the playbook
                  command: >-
                    {{ ansible_python_interpreter | default(ansible_playbook_python) | quote }}
                    run_kubespray.py
                  args:
                    chdir: '{{ kubespray_folder }}'
                  register: kubespray_run
                - name: Say where the administrator's kubeconfig is
                  debug:
                    var: kubespray_run.stdout_lines
