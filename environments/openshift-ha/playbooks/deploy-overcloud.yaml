# What the Zuul job of openshift-ha runs, from the project's root folder.
- name: Prepare every node
  hosts: all
  become: true
  tasks:
    - name: Add TripleO's repositories
      get_url:
        url: '{{ item }}'
        dest: /etc/yum.repos.d/{{ item | basename }}
      loop: '{{ tripleo_repositories }}'
    - name: Make the key for the deploy
      user:
        name: '{{ ansible_user }}'
        generate_ssh_key: true
        ssh_key_file: .ssh/overcloud
      register: deployer
      when: "'switch' in group_names"
- name: Provision the overcloud's nodes
  hosts: peers
  vars:
    ctlplane:
      master-0: 192.0.2.11/24
      master-1: 192.0.2.12/24
      master-2: 192.0.2.13/24
      infra-0: 192.0.2.21/24
      infra-1: 192.0.2.22/24
      worker-0: 192.0.2.31/24
      worker-1: 192.0.2.32/24
      lb-0: 192.0.2.10/24
  tasks:
    - name: Let the undercloud in
      lineinfile:
        path: '{{ ansible_user_dir }}/.ssh/authorized_keys'
        line: '{{ hostvars[groups.switch[0]].deployer.ssh_public_key | trim }}'
    - name: Take the spec's name
      hostname:
        name: '{{ inventory_hostname }}'
      become: true
    - name: Take the spec's address
      command: ip address replace {{ ctlplane[inventory_hostname] }} dev br-ex
      become: true
    - name: Install Heat's agents
      package:
        name: python-heat-agent*
      become: true
- name: Deploy
  hosts: switch
  tasks:
    - name: Install the client
      package:
        name: [python-tripleoclient, git]
      become: true
    - name: Describe the undercloud
      copy:
        dest: '{{ ansible_user_dir }}/undercloud.conf'
        content: |
          [DEFAULT]
          local_interface = br-ex
          local_mtu = 1350
          local_ip = 192.0.2.1/24
          undercloud_public_host = 192.0.2.34
          undercloud_admin_host = 192.0.2.35
          generate_service_certificate = false
          [ctlplane-subnet]
          cidr = 192.0.2.0/24
          gateway = 192.0.2.1
          masquerade = true
          dhcp_start = 192.0.2.36
          dhcp_end = 192.0.2.47
          inspection_iprange = 192.0.2.48,192.0.2.51
    - name: Install the undercloud
      command: openstack undercloud install
      args:
        chdir: '{{ ansible_user_dir }}'
    - name: Deploy the overcloud
      shell: |
        . ~/stackrc
        ./deploy.sh --overcloud-ssh-user {{ ansible_user | quote }} \
          --overcloud-ssh-key {{ ansible_user_dir }}/.ssh/overcloud
      args:
        chdir: '{{ ansible_user_dir }}/{{ zuul.project.src_dir }}/ci'
        executable: /bin/bash
      environment: '{{ overcloud_secrets | default({}) }}'
