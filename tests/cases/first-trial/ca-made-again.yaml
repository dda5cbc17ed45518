source: https://github.com/shiftstack/dev-install/commit/46d6a07
release: train
key: SSLCertificate
kind: TLS
why: The trusted CA was generated anew under the same name, and the certificate is still signed by the
  old one.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/ssl/tls-endpoints-public-ip.yaml -e site.yaml
site: train
fault:
  site.yaml:
  - old: |2
          MIIC4TCCAcmgAwIBAgIURYubFrD+TuR0GZHF+nQiVhk6yYAwDQYJKoZIhvcNAQEL
    new: |2
          MIIC4TCCAcmgAwIBAgIUOmq52A3sRPxnzYX5KjaZYzZ3MnEwDQYJKoZIhvcNAQEL
  - old: |2
          A4IBAQBFfOOQLZuAhcMDELRxL6Df9zoUL2U7DGmCOTqGJvJ5OBPku1ntNJz9vP6n
          Lz89UZfpgDjR11al6oyDQumI3mI9xDwG9PI+D2n6n+E1cj7gQspPrBffPuZQOARL
          1lg+y0MOf2s8j3yc1Adh6M/zyYLVPlSN5yzEm8s9MLnpgAy44SSK+nNN3iPGzahm
          klZaC1QBVaMBXbqESiRTTyXznKBHG0FQ7Kyl2JuVeyFzp7saKPpnc7AHW7fBkR1p
          E90rP+a5AI98jgL7i/VecMqdzBEPXzYwdjiy3bJNet+1+K6hgu5ezlsuf54ZGBQk
          1XaxfhvF0K9rE6OUcOrU3AxkKw/+
    new: |2
          A4IBAQA100Nn+XNvpXybn2UqA2bEvnknIn1SziEck6kAicr5hoGzDe/OlNAVHjZP
          mq9YTLOT67jcBpbqYVH+WYuEdSR8H9MWaA4zktaPb2/LFI6VIvBvpqz7jI/Y88/I
          qfoTlzJI3TJrF947Z0xnYXZIwppFZLFO7hudXFXdFRI0xTkQllLkO3gMUQ1EI0n9
          IrXYK3hI0IdMeHPAeRk5GMSZg6nkbbzY7qEfeufmANESY3R44xKQKlozeQQzWOQn
          rDU4O00kjB3sh3QeWRtVv/3Kw+OtemnGtY0NAIhWxo2WZXlYgcCNkdmW9lC4KBYb
          GBElW0xKhCGkpe54CA3YUEGqLI9w
  - old: |2
              MIIC1TCCAb2gAwIBAgIUCIiYJ54L9R1WZcCXYIXY1osuhqYwDQYJKoZIhvcNAQEL
    new: |2
              MIIC1TCCAb2gAwIBAgIUbVUhjtw8xoFkuMI0M3ZjUMUvkW4wDQYJKoZIhvcNAQEL
  - old: |2
              BgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAlxd1VoYx/SRA3ih6DaUOTuKq06KR
              utPYuVgBn4dNQCS89D3xM+jOdVbcUaSulZQDCBA5Qo2ERcGOTpbdUfj1e2fz8ghW
              0wD6we86C/ATTHadtVHajg/0WDjwkOnITmky6NDxZjeP2MpuHuxGankRrgIv3Yro
              /KOllIpFvDx1GQBeWozichni+6WqTWXx9rph2HNfIrcRpnLHs4/8ENzPZgpSn00d
              2cUPCFAoDOn/W8ZlyaDrqBWzKGsvUrgj21llB3CAxQJffJQRKifVbW3yIF6dDWgL
              xsfqnXHL5puMBCvYQrER8GJjA+Sk2MJqmyC2Or7Jvtma3qqRtJtFGqi3QQIDAQAB
              oxMwETAPBgNVHRMBAf8EBTADAQH/MA0GCSqGSIb3DQEBCwUAA4IBAQCDWGZKdhtP
              8EYvt0g/V6YMVstDZ626Hao1sq93t5RMPMuyUTw6qTC6f4Ff8xDRUrvuhmSgmi4q
              zPif1SqM9j5ZQI6RRCHVOYeQrXy140VCTh7Uy1VnB5HjsstAwR6AwcioZcEp0gu2
              pbLBjwbGSEZl9EvmcFlxtVcHCtA1da4G6ZJ8G1dgPuVaJVaT1Df++3uT+uDHIOcc
              bdT9qucICnkevdYMF9AOIkdiUfvTADXY7X5QgWKO5ess8dAU8Od9PCV0kl1risoQ
              dgjuHLgHk8Xgu7dw2tZVFxLFFd/PRZUr/qHoo4M6YZpOJaexJLM+Te5KkdO1in9G
              HE67NU8CCXHx
    new: |2
              BgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEApmWP4Xm3YnVjGQFJtLxwPvq+FiDr
              qlIaYLUBouQlvKeXpRJR4LzzCKpERGbgAYd03TKV70HP+jXR8n3hJIvmwHTy4WK+
              r5xuQPGDaxoD759oaajtPH6fubiWrH+w9C0M67+pHKQpfJNoFMnzd92XtZ9QQJWd
              BYvVZaoQPN4lGvNkP8QkRzuad3d+uzZ5L6oOTfSa80zv2OLkqtsfHRN2DyVNmowc
              rZlu8ITsQx5+9s0ug8U2CIqVE3j0iS3mqqaMbiE3OAbZwjFl1QJKu4kRc6VlMb1q
              RYduhQBILNIrIhifXu4jdTRXc4ajlf/kv0lf62kdT6l6fCYh8elC4OJ+bQIDAQAB
              oxMwETAPBgNVHRMBAf8EBTADAQH/MA0GCSqGSIb3DQEBCwUAA4IBAQAcJtjNA8jQ
              fwgchqO2GG9r9cxWLhlK+Jkf85HFFzbNaZJlsr9/iycLIPh5XvHVZgoaFv+3N81d
              23X7j+yOXfITQc8TGTGtCPSK3892RPsdCgJelJmaS8dVMLaxJyiL65q7iWKwxY0h
              oDo0Pj6WvGLqHKi8DQhfOsW80RErzEjxswK30U5vV+FrST8kujozf3NeFvL1Iykv
              Y6XpOjv3++HhOHXc8YSOV8F5Nk5mdeG7E+WlukSqrWAqX2STTzI2ZEOlomif6V48
              PgqFpy+lhGWy/oeHvC1A/5mdcK/1CxB7n73mi9m+EI+sAqTK2SK5LUPGLBnlFCcg
              yn04tve4XGbO
