source: https://github.com/openstack-archive/tripleo-quickstart-extras/commit/9ae44151
release: train
key: SSLCertificate
kind: TLS
why: Clients match an IP address only against subjectAltName, and this certificate has none.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/ssl/tls-endpoints-public-ip.yaml -e site.yaml
site: train
sound:
  site.yaml:
  - old: |2
          MIIC4TCCAcmgAwIBAgIURYubFrD+TuR0GZHF+nQiVhk6yYAwDQYJKoZIhvcNAQEL
    new: |2
          MIIC4TCCAcmgAwIBAgIUTro1JT2+SC4p4jAABf9OmPiP8EYwDQYJKoZIhvcNAQEL
  - old: |2
          A4IBAQBFfOOQLZuAhcMDELRxL6Df9zoUL2U7DGmCOTqGJvJ5OBPku1ntNJz9vP6n
          Lz89UZfpgDjR11al6oyDQumI3mI9xDwG9PI+D2n6n+E1cj7gQspPrBffPuZQOARL
          1lg+y0MOf2s8j3yc1Adh6M/zyYLVPlSN5yzEm8s9MLnpgAy44SSK+nNN3iPGzahm
          klZaC1QBVaMBXbqESiRTTyXznKBHG0FQ7Kyl2JuVeyFzp7saKPpnc7AHW7fBkR1p
          E90rP+a5AI98jgL7i/VecMqdzBEPXzYwdjiy3bJNet+1+K6hgu5ezlsuf54ZGBQk
          1XaxfhvF0K9rE6OUcOrU3AxkKw/+
    new: |2
          A4IBAQAxD28g9TtNFl6CDfjMveou8VGahEESTzIPuj7L61MadE7We+sCqVBS0Uwf
          VytlwVxUKDbzhmQM7e8rKtxOTUj3b1iXFa8RDX9ovFpG8sYCc555jrqSfY3eNMhT
          0pNesPiIKOIrYerUT8yzyB6Udqke3ncwhAQAJGZnIsXxaZNMm9e0hvUuE2cSGWns
          WxkM60YpyeyzujVI6sTwAdoxKVpngV8B1MaZdduOXr1YkgEplB+o3ewXgFD7rnxD
          ehwCrbhoR8ffTByxR82Ruj6AFnMDTVwVqCkn2aGkUq/6x5qUs2NtfqUhBlAAMq79
          J+vyibM0pA0MyYUU7S9C9J+lXkBs
fault:
  site.yaml:
  - old: |2
          MIIC4TCCAcmgAwIBAgIUTro1JT2+SC4p4jAABf9OmPiP8EYwDQYJKoZIhvcNAQEL
    new: |2
          MIIC0DCCAbigAwIBAgIUTnZoKG14oMgLlywEmN64QK6Wr2wwDQYJKoZIhvcNAQEL
  - old: |2
          VJID0XtsivSvve6o5pkznp4KMX3xoYjFOCmW+3LQwJOmOz+j/17UNdUCAwEAAaMh
          MB8wDAYDVR0TAQH/BAIwADAPBgNVHREECDAGhwTLAHEKMA0GCSqGSIb3DQEBCwUA
          A4IBAQAxD28g9TtNFl6CDfjMveou8VGahEESTzIPuj7L61MadE7We+sCqVBS0Uwf
          VytlwVxUKDbzhmQM7e8rKtxOTUj3b1iXFa8RDX9ovFpG8sYCc555jrqSfY3eNMhT
          0pNesPiIKOIrYerUT8yzyB6Udqke3ncwhAQAJGZnIsXxaZNMm9e0hvUuE2cSGWns
          WxkM60YpyeyzujVI6sTwAdoxKVpngV8B1MaZdduOXr1YkgEplB+o3ewXgFD7rnxD
          ehwCrbhoR8ffTByxR82Ruj6AFnMDTVwVqCkn2aGkUq/6x5qUs2NtfqUhBlAAMq79
          J+vyibM0pA0MyYUU7S9C9J+lXkBs
    new: |2
          VJID0XtsivSvve6o5pkznp4KMX3xoYjFOCmW+3LQwJOmOz+j/17UNdUCAwEAAaMQ
          MA4wDAYDVR0TAQH/BAIwADANBgkqhkiG9w0BAQsFAAOCAQEASvlU+tIIqzxYTKn5
          6c3KOpA3HWD7fgmQlSiWTha3xDGUQsFakF+oYqn5AMHrd95qHwfALpqEYmK6olmG
          waSOFtsGgCh/v4wcXWKbxYdRVFDmASBg4IXwoM3HqX8RN6tTzUGimlKCFa0djhEt
          RRP+GslHY0mnn3p2DFOzeHU0iRWL+3kNLY8E1gh/OcOihcmTUh8fBhxigY6dWJR4
          wgU8Pr0YLXkIOBYKEGlgow8/NqFuXX2LW/fHFygvQf9Pw7+TqWQE/ZTge+SC7hid
          8sHi0efKIKNnBiDeUkJTb5IWl5gt8PQ+8cCcy7BuznKF44jk34yBiIgUehARvLUm
          h5nMkQ==
