description: What every node needs
services: [Docker, Kernel, Ntp, Snmp, Timezone, TripleoPackages, TripleoFirewall, Sshd]
