# Each case is the settings of one environment on Train, the stock environments before it, and the
# one finding that it gives. The cases are model-labelled.
- settings:
  - 'ComputeExtraConfig: {nova::scheduler::filter::ram_weight_multiplier: 2}'
  found: class-not-included warning 1.yaml:2:24
  said: No service of Compute includes nova::scheduler::filter, so nova::scheduler::filter::ram_weight_multiplier is lost there. Move it to ControllerExtraConfig.
- settings:
  - 'ControllerExtraConfig: {nova::compute::resize_confirm_window: 2}'
  found: class-not-included warning 1.yaml:2:27
  said: No service of Controller includes nova::compute, so nova::compute::resize_confirm_window is lost there. Move it to ComputeExtraConfig.
- settings:
  - 'ExtraConfig: {nova::quota::cores: 40}'
  found: class-not-included warning 1.yaml:2:17
  said: No service of Train includes nova::quota, so nova::quota::cores is lost. Set the option through nova::config::nova_config.
- settings:
  - 'ControllerExtraConfig: {nova::scheduler::filter::isolated_hosts: a}'
  found: hiera-value error 1.yaml:2:27
  said: Puppet takes nova::scheduler::filter::isolated_hosts only as a list. Put it in square brackets.
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: [DEFAULT/a]}'
  found: hiera-value error 1.yaml:2:24
  said: Puppet takes nova::config::nova_config only as a map. Write its entries as keys, with no dashes.
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: {DEFAULT/a: 1}}'
  found: hiera-value error 1.yaml:2:52
  said: 'Puppet takes DEFAULT/a only as a map that holds its value. Write it like {value: ...}.'
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: {debug: {value: 1}}}'
  found: hiera-value error 1.yaml:2:52
  said: A key of nova::config::nova_config is not in the form section/option. Write it like DEFAULT/debug.
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: {default/a: {value: 1}}}'
  found: hiera-value warning 1.yaml:2:52
  said: No service reads the section default. Write it with no brackets, and DEFAULT in capitals.
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: {DEFAULT/a: {valeu: 1}}}'
  found: hiera-value error 1.yaml:2:64
  said: Puppet refuses this key under DEFAULT/a. Did you mean value?
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: {nova::cpu_allocation_ratio: 2}}'
  found: hiera-value warning 1.yaml:2:52
  said: nova::cpu_allocation_ratio lies inside nova::config::nova_config, where hiera does not look for it. Indent it like nova::config::nova_config.
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: {DEFAULT/resize_confirm_window: {value: 1}}}'
  found: option-declared-twice error 1.yaml:2:52
  said: nova::compute already declares DEFAULT/resize_confirm_window, so Puppet stops. Set nova::compute::resize_confirm_window instead.
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: {a/b: {value: 1}}}'
  - 'ExtraConfig: {nova::config::nova_config: {a/c: {value: 1}}}'
  found: hiera-map-replaced warning 1.yaml:2:24
  said: This replaces ExtraConfig's nova::config::nova_config, so Compute loses a/c. Repeat those options here.
- settings:
  - 'ComputeExtraConfig: {DEFAULT/shutdown_timeout: {value: 1}}'
  found: hiera-value warning 1.yaml:2:24
  said: DEFAULT/shutdown_timeout is an option of a service, and no key that Puppet looks up. Indent it under a map of raw options, such as nova::config::nova_config.
- settings:
  - 'KeystoneAuthMethods: [external, openid]'
  after:
  - environments/enable-federation-openidc.yaml
  found: settings-disagree warning 2.yaml:2:24
  said: For OpenID Connect, Puppet needs the method openid, and refuses external. Set KeystoneAuthMethods to [password, token, openid].
- settings:
  - 'ExtraSysctlSettings: {vm.swappiness: 10}'
  found: value-form error 1.yaml:2:25
  said: 'vm.swappiness in ExtraSysctlSettings must be a map with value. Write it like {value: ...}.'
- settings:
  - 'ExtraKernelModules: [dummy]'
  found: value-form error 1.yaml:2:3
  said: ExtraKernelModules must be a map. Write each entry as a key, with no dash.
- settings:
  - 'SwiftRawDisks: {/dev/sdb: {}}'
  found: value-form error 1.yaml:2:19
  said: /dev/sdb in SwiftRawDisks must be a name under /dev. Write it like sdb.
- settings:
  - 'GlanceMultistoreConfig: {b: {GlanceBackend: ceph}}'
  found: value-form error 1.yaml:2:47
  said: GlanceBackend in GlanceMultistoreConfig is none of its choices. Use cinder, file, rbd or swift.
- settings:
  - 'GlanceMultistoreConfig: {b: {GlanceBacknd: rbd}}'
  found: value-form warning 1.yaml:2:32
  said: Nothing reads GlanceBacknd in GlanceMultistoreConfig. Did you mean GlanceBackend?
- settings:
  - 'ComputeParameters: {NovaReservedHugePages: [''node:0,size:1GB'']}'
  found: value-form error 1.yaml:2:46
  said: NovaReservedHugePages must be a list of reservations. Write it like ['node:0,size:1GB,count:4'].
- settings:
  - 'ComputeExtraConfig: {nova::compute::reserved_host_memory: 4G}'
  found: value-form error 1.yaml:2:61
  said: nova::compute::reserved_host_memory must be a whole number with no unit. Write it like 4096.
- settings:
  - 'IronicInspectorIpRange: 192.0.2.9-192.0.2.20'
  after:
  - environments/services/ironic-inspector.yaml
  found: value-form error 2.yaml:2:27
  said: IronicInspectorIpRange must be two addresses. Write it like 192.0.2.100,192.0.2.120.
- settings:
  - 'DockerInsecureRegistryAddress: http://registry.example.org'
  found: value-form warning 1.yaml:2:34
  said: An entry of DockerInsecureRegistryAddress must be a registry with no scheme. Write it like registry.example.org:8787.
- settings:
  - 'NovaNfsOptions: rw, vers=4'
  found: value-form warning 1.yaml:2:19
  said: NovaNfsOptions must be mount options with no spaces. Write it like rw,vers=4.
- settings:
  - 'CloudDomain: <domain>'
  found: pasted-text warning 1.yaml:2:16
  said: This value of CloudDomain still has a placeholder in angle brackets. Put the real value in its place.
- settings:
  - 'CloudDomain: “example.org”'
  found: pasted-text warning 1.yaml:2:16
  said: This value of CloudDomain has the character U+201C. Type it again in plain characters.
- settings:
  - 'GlanceEnabledImportMethods: "[''web-download'', ''copy-image'']"'
  found: pasted-text warning 1.yaml:2:31
  said: This value of GlanceEnabledImportMethods is a list in quotes, so its brackets are kept. Remove the outer quotes.
- settings:
  - 'ComputeParameters: {NovaLibvirtRxQueueSize: 2048}'
  found: invalid-value warning 1.yaml:2:47
  said: NovaLibvirtRxQueueSize must be 256, 512 or 1024, but ComputeParameters passes it on unchecked. Correct the value.
- settings:
  - 'ControllerParameters: {NovaReservedHostMemory: 2048}'
  found: inactive-parameter warning 1.yaml:2:26
  said: 'NovaReservedHostMemory has no effect on Controller: none of its services reads it. Give the role the service of deployment/nova/nova-compute-container-puppet.yaml, or remove the setting.'
- settings:
  - 'RhsmVars: {rhsm_org_id: a}'
  - 'NovaWorkers: 2'
  found: inactive-parameter warning 1.yaml:2:3
  said: 'RhsmVars has no effect: deployment/rhsm/rhsm-baremetal-ansible.yaml declares it, but is not in use. Turn on the service rhsm and list it in a role, or remove the setting.'
- settings:
  - 'ComputeExtraConfig: {nova::compute::force_config_drive: ''false''}'
  found: hiera-value warning 1.yaml:2:24
  said: To Puppet any text is true, so this does not turn nova::compute::force_config_drive off. Remove the quotes.
- settings:
  - 'NovaApiPolicies: {''os_compute_api:servers:create'': ''role:admin''}'
  found: value-form error 1.yaml:2:21
  said: 'An entry of NovaApiPolicies must be a map with key. Write it like {key: ...}.'
- settings:
  - 'NovaComputeOptVolumes: [''/a:b'']'
  found: value-form error 1.yaml:2:27
  said: An entry of NovaComputeOptVolumes must be a mount. Write it like /on/host:/inside:ro.
- settings:
  - 'DockerNovaComputeUlimit: [''nofile:4096'']'
  found: value-form error 1.yaml:2:29
  said: An entry of DockerNovaComputeUlimit must be a name and a limit. Write it like nofile=131072.
- settings:
  - 'CephAnsibleDisksConfig: {lvm_volumes: [{data: one}]}'
  - 'CephStorageCount: 3'
  - 'CephPoolDefaultPgNum: 32'
  after:
  - environments/ceph-ansible/ceph-ansible.yaml
  found: ceph-map error 2.yaml:2:49
  said: This data is no path, and no data_vg names its volume group. Add data_vg, or write the disk's whole path.
- settings:
  - 'CephAnsibleDisksConfig: {lvm_volumes: [{data: /dev/vg/one, data_vg: vg}]}'
  - 'CephStorageCount: 3'
  - 'CephPoolDefaultPgNum: 32'
  after:
  - environments/ceph-ansible/ceph-ansible.yaml
  found: ceph-map error 2.yaml:2:49
  said: ceph-ansible joins data_vg and data, so data cannot be a path. Give the volume's name alone.
- settings:
  - 'ContainerImagePrepare: [{set: {ceph_image: ''daemon:v4''}}]'
  found: image-prepare warning 1.yaml:2:46
  said: With this ceph_image, the image's name gets a second colon. Give the namespace, the image and the tag apart.
- settings:
  - 'ContainerImagePrepare: [{tag_from_label: {version}}]'
  found: image-prepare error 1.yaml:2:44
  said: Without quotes, YAML takes tag_from_label for a map. Put it in quotes.
- settings:
  - 'KeystoneLDAPDomainEnable: true'
  - 'KeystoneLDAPBackendConfigs: {a: {user_filter: memberOf=b}}'
  found: ldap-option warning 1.yaml:3:49
  said: Keystone joins user_filter to its own, so it must be in brackets. Write it like (memberOf=...).
- settings:
  - 'CloudName: cloud.example.org'
  after:
  - environments/ssl/tls-endpoints-public-dns.yaml
  found: tls-certificate warning <command line>:1:1
  said: The public endpoints are https, but HAProxy is given no certificate. Set SSLCertificate and SSLKey.
- settings:
  - 'MetricsQdrConnectors: [{host: a, sslProfile: b}]'
  after:
  - environments/metrics/qdr-edge-only.yaml
  found: settings-disagree warning 2.yaml:2:48
  said: MetricsQdrSSLProfiles has no profile b. Add it, or the router does not connect.
- settings:
  - 'KernelArgs: max_cstate=0'
  found: kernel-arguments warning 1.yaml:2:15
  said: The kernel has no argument max_cstate. Write intel_idle.max_cstate or processor.max_cstate.
- settings:
  - 'CephStorageExtraConfig: {ceph::profile::params::osds: {/dev/sdb: {}}}'
  - 'CephStorageCount: 3'
  - 'CephPoolDefaultPgNum: 32'
  after:
  - environments/ceph-ansible/ceph-ansible.yaml
  found: ceph-installer warning 2.yaml:2:28
  said: ceph::profile::params::osds has no effect, as Puppet does not install Ceph here. Say it in CephAnsibleDisksConfig or CephConfigOverrides.
- settings:
  - 'RhsmVars: {rhsm_orgid: a}'
  after:
  - environments/rhsm.yaml
  found: subscription warning 2.yaml:2:14
  said: Nothing reads rhsm_orgid in RhsmVars. Did you mean rhsm_org_id?
- settings:
  - 'RhsmVars: {rhsm_method: Satellite}'
  after:
  - environments/rhsm.yaml
  found: subscription error 2.yaml:2:27
  said: rhsm_method in RhsmVars is none of its choices. Did you mean satellite?
- settings:
  - 'RhsmVars: {rhsm_activation_key: a}'
  after:
  - environments/rhsm.yaml
  found: subscription warning 2.yaml:2:14
  said: rhsm_activation_key needs rhsm_org_id. Add it.
- settings:
  - 'RhsmVars: {rhsm_method: satellite}'
  after:
  - environments/rhsm.yaml
  found: subscription warning 2.yaml:2:27
  said: rhsm_method is satellite, but nothing says where that is. Add rhsm_satellite_url.
- settings:
  - 'RhsmVars: {rhsm_satellite_url: https://s.example.org}'
  after:
  - environments/rhsm.yaml
  found: subscription warning 2.yaml:2:14
  said: rhsm_satellite_url has no effect unless rhsm_method is satellite. Set that.
- settings:
  - 'RhsmVars: {rhsm_repos: [rhel-7-server-openstack-13-rpms]}'
  after:
  - environments/rhsm.yaml
  found: subscription warning 2.yaml:2:27
  said: rhel-7-server-openstack-13-rpms is not a repository of Train. Use those of the release that you deploy.
- settings:
  - 'RhsmVars: {rhsm_activation_key: a, rhsm_org_id: b}'
  - 'ComputeParameters: {RhsmVars: {rhsm_repos: [a]}}'
  after:
  - environments/rhsm.yaml
  found: subscription warning 2.yaml:3:23
  said: This replaces the shared RhsmVars, so the role has nothing to register with. Repeat the key or the login here.
- settings:
  - 'ControllerExtraConfig: {cinder::config::cinder_config: {one/volume_driver: {value: a}}}'
  found: storage-backend warning 1.yaml:2:59
  said: Cinder does not run the back end one. Set cinder_user_enabled_backends for Controller.
- settings:
  - 'ControllerExtraConfig: {cinder_user_enabled_backends: [onee], cinder::config::cinder_config: {one/volume_driver: {value: a}}}'
  found: storage-backend warning 1.yaml:2:58
  said: Cinder is to run the back end onee, but no section has that name. Did you mean one?
- settings:
  - 'CinderEnableIscsiBackend: false'
  found: storage-backend warning 1.yaml:2:29
  said: With LVM off, Cinder has no back end, and cinder-volume does not start. Turn on another, or map CinderVolume to None.
- settings:
  - 'GlanceBackend: file'
  - 'ControllerCount: 3'
  after:
  - environments/docker-ha.yaml
  found: storage-backend warning 2.yaml:2:18
  said: Each of the 3 nodes with Glance will have only its own images. Set GlanceNfsEnabled and GlanceNfsShare.
- settings:
  - 'SwiftUseLocalDir: false'
  found: storage-backend warning 1.yaml:2:21
  said: Without its local folder, Swift has no disk to put in its rings. Name disks in SwiftRawDisks.
- settings:
  - 'GlanceMultistoreConfig: {b: {GlanceBackend: rbd, CephClusterName: two}}'
  found: storage-backend warning 1.yaml:2:69
  said: No node gets the configuration of the Ceph cluster two. Add it to CephExternalMultiConfig.
- settings:
  - 'CephExternalMultiConfig: [{cluster: two, fsid: 4b5c8c0a-ff60-454b-a1b4-9747aa737d19, external_cluster_mon_ips: 192.0.2.7, keys: [{name: client.openstack}]}]'
  - 'GlanceMultistoreConfig: {b: {GlanceBackend: rbd, CephClusterName: two, CephClientUserName: glance}}'
  after:
  - environments/ceph-ansible/ceph-ansible-external.yaml
  found: storage-backend warning 2.yaml:3:74
  said: CephExternalMultiConfig has no key of client.glance for this cluster. Set CephClientUserName to a user that it has.
- settings:
  - 'IronicDefaultNetworkInterface: noop'
  after:
  - environments/services/ironic.yaml
  found: settings-disagree warning 2.yaml:2:34
  said: IronicEnabledNetworkInterfaces lacks noop, the IronicDefaultNetworkInterface. Add it, or Ironic does not start.
- settings:
  - 'OctaviaGenerateCerts: false'
  after:
  - environments/services/octavia.yaml
  found: settings-disagree warning 2.yaml:2:25
  said: OctaviaGenerateCerts is false, which needs OctaviaCaCert. Set that too.
- settings:
  - 'OctaviaControlSubnetCidr: 10.9.0.0/16'
  after:
  - environments/services/octavia.yaml
  found: settings-disagree error 2.yaml:2:29
  said: OctaviaControlSubnetPoolStart is outside OctaviaControlSubnetCidr, so Neutron refuses it. Set the subnet, its gateway and both ends of its pool together.
- settings:
  - 'KeystoneAuthMethods: [password]'
  after:
  - environments/enable-federation-openidc.yaml
  found: settings-disagree error 2.yaml:2:24
  said: For OpenID Connect, Puppet needs the method openid, and refuses external. Set KeystoneAuthMethods to [password, token, openid].
- settings:
  - 'NtpServer: []'
  found: settings-disagree warning 1.yaml:2:14
  said: The nodes get no time server, so their clocks are never in step. Name one in NtpServer, or a pool in NtpPool.
- settings:
  - 'EnableFencing: true'
  after:
  - environments/docker-ha.yaml
  found: fence-device warning 2.yaml:2:3
  said: Fencing is on, but FencingConfig has no list of devices. List one for each node under devices.
- settings:
  - 'FencingConfig: {devices: [{agent: fence_ipmilan, host_mac: ''52:54:00:aa:bb:c1'', params: {ipaddr: a}}]}'
  after:
  - environments/docker-ha.yaml
  found: fence-device warning 2.yaml:2:3
  said: These fence devices are not set up, as EnableFencing is off. Set it to true.
- settings:
  - 'EnableFencing: true'
  - 'FencingConfig: {devices: [{agent: fence_ipmilan, host_mac: ''52:54:00:aa:bb:c1'', ipaddr: a}]}'
  after:
  - environments/docker-ha.yaml
  found: fence-device warning 2.yaml:3:29
  said: This fence device has no ipaddr under params. Add it there.
- settings:
  - 'EnableFencing: true'
  - 'FencingConfig: {devices: [{agent: fence_ipmilan, host_mac: ''52:54:00:aa:bb:c1'', params: {ipaddr: a}}, {agent: fence_ipmilan, host_mac: ''52:54:00:aa:bb:c2'', params: {ipaddr: a}}]}'
  after:
  - environments/docker-ha.yaml
  found: fence-device warning 2.yaml:3:176
  said: Another node's fence device has this address, so the wrong one is fenced. Give the address of each node's own BMC.
- settings:
  - 'ExtraConfig: {nova::pci::aliases: {name: a}}'
  found: pci-device error 1.yaml:2:17
  said: Puppet takes nova::pci::aliases only as a list of maps. Start each entry with a dash.
- settings:
  - 'ExtraConfig: {nova::pci::aliases: [{product_id: ''1eb8''}]}'
  found: pci-device error 1.yaml:2:38
  said: Nova refuses a PCI alias with no name. Add one.
- settings:
  - 'NovaPCIPassthrough: [{devname: a, trusted: true}]'
  - 'NovaSchedulerDefaultFilters: [ComputeFilter, PciPassthroughFilter]'
  - 'KernelArgs: intel_iommu=on'
  found: pci-device warning 1.yaml:2:46
  said: Nova compares trusted as a text, so no trusted port gets this device. Write 'true', in quotes.
- settings:
  - 'NovaPCIPassthrough: [{product_id: ''1eb8''}]'
  - 'ComputeExtraConfig: {nova::pci::aliases: [{name: a, product_id: ''1eb8''}]}'
  - 'KernelArgs: intel_iommu=on'
  - 'NovaSchedulerDefaultFilters: [ComputeFilter, PciPassthroughFilter]'
  found: pci-device warning 1.yaml:3:24
  said: Controller lacks these PCI aliases, which Nova needs there too. Move them to ExtraConfig.
- settings:
  - 'NovaPCIPassthrough: [{product_id: ''1eb8''}]'
  - 'ExtraConfig: {nova::pci::aliases: [{name: a, product_id: ''1eb9''}]}'
  - 'KernelArgs: intel_iommu=on'
  - 'NovaSchedulerDefaultFilters: [ComputeFilter, PciPassthroughFilter]'
  found: pci-device warning 1.yaml:3:60
  said: No entry of NovaPCIPassthrough has the product_id 1eb9. Pass that device through, or correct it.
- settings:
  - 'KernelArgs: iommu=on'
  found: kernel-arguments warning 1.yaml:2:15
  said: iommu cannot be on. Write intel_iommu=on iommu=pt.
- settings:
  - 'KernelArgs: hugepage_size=1G'
  found: kernel-arguments warning 1.yaml:2:15
  said: The kernel has no argument hugepage_size. Write hugepagesz.
- settings:
  - 'KernelArgs: hugepagesz=1G hugepages=1 hugepagesz=1GB hugepages=2'
  found: kernel-arguments warning 1.yaml:2:15
  said: hugepagesz gives one size twice, and the kernel ignores the second count. Give each size once.
- settings:
  - 'CephPools: [{name: a, size: 2, min_size: 3}]'
  - 'CephStorageCount: 3'
  - 'CephPoolDefaultPgNum: 32'
  after:
  - environments/ceph-ansible/ceph-ansible.yaml
  found: ceph-map error 2.yaml:2:44
  said: Ceph refuses a min_size of 3 in a pool of size 2. Make it no more than the size.
- settings:
  - 'CephPools: [{name: a, rule_name: fats}]'
  - 'CephAnsibleExtraConfig: {crush_rules: [{name: fast}]}'
  - 'CephStorageCount: 3'
  - 'CephPoolDefaultPgNum: 32'
  after:
  - environments/ceph-ansible/ceph-ansible.yaml
  found: ceph-map warning 2.yaml:2:36
  said: The deploy makes no CRUSH rule "fats". Did you mean fast?
- settings:
  - 'HeatAuthEncryptionKey: short'
  found: value-form error 1.yaml:2:26
  said: HeatAuthEncryptionKey must be 16, 24 or 32 characters long. Write it like the output of `openssl rand -hex 16`.
- settings:
  - 'KeystoneFernetKeys: {/etc/keystone/fernet-keys/0: {content: abc}}'
  found: value-form warning 1.yaml:2:63
  said: content in KeystoneFernetKeys must be 32 bytes in base64. Write it like the output of `openssl rand -base64 32`.
- settings:
  - 'KeystonePasswordRegex: ''^(a'''
  found: value-form warning 1.yaml:2:26
  said: KeystonePasswordRegex must be a regular expression. Write it like '^.{8,}$'.
- settings:
  - 'NovaPassword: ab$cd'
  found: value-form warning 1.yaml:2:17
  said: NovaPassword must be free of $, which the service expands. Write it like a generated one, in letters and digits.
- settings:
  - 'NovaCronArchiveDeleteRowsHour: 24'
  found: value-form error 1.yaml:2:34
  said: NovaCronArchiveDeleteRowsHour must be at most 23. Write it like 0.
- settings:
  - 'NovaApiPolicies: {a: {key: b, value: ''role:c or''}}'
  found: value-form warning 1.yaml:2:40
  said: value in NovaApiPolicies must be a whole rule. Write it like role:a or role:b.
- settings:
  - 'MemcachedMaxMemory: 4G'
  found: value-form warning 1.yaml:2:23
  said: MemcachedMaxMemory must be megabytes or a share. Write it like 4096 or 50%.
- settings:
  - 'ExtraHostFileEntries: [host 192.0.2.9]'
  found: value-form warning 1.yaml:2:26
  said: An entry of ExtraHostFileEntries must be an address, then names. Write it like 192.0.2.9 host.
- settings:
  - 'ExtraSysctlSettings: {a.b=1: {value: 1}}'
  found: value-form error 1.yaml:2:25
  said: An entry of ExtraSysctlSettings must be a name alone. Write it like vm.swappiness.
- settings:
  - 'ExtraConfig: {tripleo::profile::base::database::mysql::mysql_server_options: {a: 1}}'
  found: value-form warning 1.yaml:2:81
  said: a in tripleo::profile::base::database::mysql::mysql_server_options must be a map. Write each entry as a key, with no dash.
- settings:
  - 'KeystoneCorsAllowedOrigin: example.org'
  found: value-form warning 1.yaml:2:30
  said: KeystoneCorsAllowedOrigin must be a scheme and a host. Write it like https://example.org.
- settings:
  - 'CinderVolumeCluster: edge'
  found: settings-disagree error 1.yaml:2:24
  said: CinderVolumeCluster needs Etcd, which no role with nodes runs. Turn that service on, and list it in a role.
- settings:
  - 'KeystoneLockoutDuration: 60'
  found: settings-disagree warning 1.yaml:2:28
  said: KeystoneLockoutDuration is set, which needs KeystoneLockoutFailureAttempts. Set that too.
- settings:
  - 'ControllerCount: 3'
  found: settings-disagree warning 1.yaml:2:20
  said: Without Pacemaker, each node of Controller gets a database of its own. Add environments/docker-ha.yaml, or give Red Hat's version to --release.
- settings:
  - 'NovaLibvirtFileBackedMemory: 1024'
  found: settings-disagree warning 1.yaml:2:32
  said: NovaReservedHostMemory takes all of this memory, so none is left for guests. Set NovaReservedHostMemory to 0.
- settings:
  - 'DeploymentServerBlacklist: [compute-0]'
  found: settings-disagree warning 1.yaml:2:31
  said: No node is called "compute-0", so the deploy leaves none out for it. List overcloud-novacompute-0 as an entry of its own.
- settings:
  - 'GlanceMultistoreConfig: {b: {GlanceBackend: swift}}'
  found: storage-backend error 1.yaml:2:47
  said: Glance has a swift store already, and Puppet refuses a second. Remove one, counting that of GlanceBackend.
- settings:
  - 'GlanceNfsEnabled: true'
  - 'GlanceNfsShare: ''nas:/a'''
  found: nfs-share warning 1.yaml:2:21
  said: GlanceBackend is "swift", so no image goes to the NFS share. Set GlanceBackend to file.
- settings:
  - 'GlanceImageImportPlugins: [image-conversion]'
  found: unknown-choice warning 1.yaml:2:30
  said: '"image-conversion" is not among the choices for GlanceImageImportPlugins. Did you mean image_conversion?'
- settings:
  - 'SwiftMountCheck: true'
  found: storage-backend warning 1.yaml:2:20
  said: Swift has only its local folder, and with this check stores nothing there. Turn it off, unless /srv/node/d1 is a mount.
- settings:
  - 'NovaSchedulerDefaultFilters: [ImagePropertiesFilter]'
  found: missing-filter warning 1.yaml:2:3
  said: This list replaces the default, and without ComputeFilter dead nodes get guests. Add it to NovaSchedulerDefaultFilters.
- settings:
  - 'ContainerImagePrepare: [{push_destination: ''http://a:8787''}]'
  found: image-prepare warning 1.yaml:2:46
  said: push_destination becomes the start of each image's name, so it takes no scheme. Write it like 192.0.2.1:8787.
- settings:
  - 'KeystoneLDAPDomainEnable: true'
  - 'KeystoneLDAPBackendConfigs: {a: {password: ab$cd}}'
  found: ldap-option warning 1.yaml:3:36
  said: Keystone takes what follows a $ in this password for the name of an option. Write $$ for each $.
- settings:
  - 'KeystoneLDAPDomainEnable: true'
  - 'KeystoneLDAPBackendConfigs: {a: {suffix: example.org}}'
  found: ldap-option warning 1.yaml:3:44
  said: suffix is no distinguished name, so the search finds no one. Write it like ou=people,dc=example,dc=org.
- settings:
  - 'ControllerExtraConfig: {rabbitmq::file_limits: 1}'
  found: unknown-hiera-key warning 1.yaml:2:27
  said: The class rabbitmq has no parameter file_limits in Train. Did you mean rabbitmq::file_limit?
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: {DEFAULT/reboot_timout: {value: 1}}}'
  found: stray-option warning 1.yaml:2:52
  said: The module knows DEFAULT/reboot_timeout, but no DEFAULT/reboot_timout. Correct it, or the service passes over it.
- settings:
  - 'ComputeExtraConfig: {nova::config::nova_config: {DEFAULT/hw_disk_discard: {value: unmap}}}'
  found: stray-option warning 1.yaml:2:52
  said: The module knows libvirt/hw_disk_discard, but no DEFAULT/hw_disk_discard. Correct it, or the service passes over it.
- settings:
  - 'ComputeExtraConfig: {nova::my_ip: "%{hiera(''internalapi'')}"}'
  found: stray-lookup warning 1.yaml:2:37
  said: Hiera has no key internalapi, so this lookup gives an empty text. Look up internal_api.
- settings:
  - 'NeutronEnableMetadataNetwork: true'
  after:
  - environments/services/neutron-ovs.yaml
  found: settings-disagree error 2.yaml:2:33
  said: NeutronEnableMetadataNetwork is true, which needs NeutronEnableIsolatedMetadata or NeutronEnableForceMetadata. Set that too.
- settings:
  - 'IronicEnabledHardwareTypes: [ipmi, snmp]'
  after:
  - environments/services/ironic.yaml
  found: settings-disagree warning 2.yaml:2:38
  said: IronicEnabledPowerInterfaces has nothing for the hardware type snmp. Add snmp, or the conductor does not start.
- settings:
  - 'BarbicanSimpleCryptoGlobalDefault: false'
  after:
  - environments/services/barbican.yaml
  - environments/barbican-backend-simple-crypto.yaml
  found: settings-disagree warning 3.yaml:2:38
  said: Barbican needs one default secret store, and has none. Make BarbicanSimpleCryptoGlobalDefault true.
- settings:
  - 'CinderDellEMCUnitySanLogin: a'
  after:
  - environments/cinder-dellemc-unity-config.yaml
  found: settings-disagree warning 2.yaml:2:3
  said: This back end has no address, as CinderDellEMCUnitySanIp is empty. Set it.
- settings:
  - 'CollectdExtraPlugins: [virts]'
  after:
  - environments/metrics/collectd-write-qdr.yaml
  found: unknown-choice warning 2.yaml:2:26
  said: puppet-collectd has no class for the plug-in "virts", so Puppet stops. Did you mean virt?
- settings:
  - 'GlanceImageImportPlugins: [inject_metadata]'
  found: unknown-choice warning 1.yaml:2:30
  said: '"inject_metadata" is not among the choices for GlanceImageImportPlugins. Did you mean inject_image_metadata?'
- settings:
  - 'NovaPassword: ab$$cd'
  found: value-form warning 1.yaml:2:17
  said: NovaPassword must be free of $, which the service expands. Write it like a generated one, in letters and digits.
- settings:
  - 'GlancePassword: a\$b'
  found: value-form warning 1.yaml:2:19
  said: GlancePassword must be free of $, which the service expands. Write it like a generated one, in letters and digits.
- settings:
  - 'ComputeParameters: {NovaReservedHugePages: [''node:0,size:1G,count:4'']}'
  found: value-form error 1.yaml:2:46
  said: NovaReservedHugePages must be a list of reservations. Write it like ['node:0,size:1GB,count:4'].
- settings:
  - 'GlanceStagingNfsShare: nfs://nas/staging'
  found: value-form error 1.yaml:2:26
  said: GlanceStagingNfsShare must be an NFS share. Write it like server:/path.
- settings:
  - 'ComputeExtraConfig: {nova::compute::libvirt::libvirt_disk_cachemodes: [network=back]}'
  found: value-form warning 1.yaml:2:74
  said: An entry of nova::compute::libvirt::libvirt_disk_cachemodes must be a mode. Write it like network=writeback.
