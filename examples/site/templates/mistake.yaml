# deploy.sh does not pass this file. Heat would accept it, and lose the setting.
parameter_defaults:
  NtpServr: [ntp.example.org]
