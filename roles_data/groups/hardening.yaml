description: Audit rules, password ageing, and root logins on the console only
services: [AuditD, LoginDefs, Securetty, Sshd, TripleoFirewall]
environments:
  - $templates/environments/auditd.yaml
  - $templates/environments/login-defs.yaml
  - $templates/environments/securetty.yaml
