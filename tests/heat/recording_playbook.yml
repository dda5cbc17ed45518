# Stands in for Kubespray's cluster.yml, and writes down what Kubespray would have seen.
- hosts: all
  gather_facts: false
  tasks:
    - fail:
        msg: The test asked for a failure.
      when: make_it_fail | default(false)
    - set_fact:
        seen: "{{ {} }}"
    - set_fact:
        seen: "{{ seen | combine({item: hostvars[inventory_hostname][item]}) }}"
      when: item in hostvars[inventory_hostname]
      no_log: true
      with_items:
        - [ansible_host, ansible_user, ansible_become, ansible_ssh_private_key_file]
        - [ip, ip6, ipv4_stack, ipv6_stack, container_manager, deploy_container_engine]
        - [loadbalancer_apiserver_localhost, sample]
    - set_fact:
        ran_docker_tasks: true
      tags: docker

- hosts: localhost
  gather_facts: false
  tasks:
    - shell: env
      register: shell_variables
    - copy:
        dest: "{{ lookup('env', 'RECORD_FILE') }}"
        content: "{{ record | to_json }}"
      vars:
        record:
          groups: "{{ groups }}"
          names: "{{ groups.all }}"
          seen: "{{ groups.all | map('extract', hostvars, 'seen') | map('default', none) | list }}"
          ran_docker_tasks: "{{ hostvars[groups.all | min].ran_docker_tasks | default(false) }}"
          revision: "{{ lookup('file', 'revision') }}"
          environment: "{{ shell_variables.stdout_lines }}"
