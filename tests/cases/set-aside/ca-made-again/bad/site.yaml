resource_registry:
  OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
  OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
parameter_defaults:
  NtpServer:
  - ntp.example.org
  DnsServers:
  - 192.0.2.53
  ControllerCount: 1
  ComputeCount: 1
  PublicVirtualFixedIPs:
  - ip_address: 203.0.113.10
  PublicTLSCAFile: /etc/pki/ca-trust/source/anchors/lab-ca.pem
  SSLCertificate: |
    -----BEGIN CERTIFICATE-----
    MIIC4TCCAcmgAwIBAgIUOmq52A3sRPxnzYX5KjaZYzZ3MnEwDQYJKoZIhvcNAQEL
    BQAwGTEXMBUGA1UEAwwORXhhbXBsZSBsYWIgQ0EwIBcNMjAwMTAxMDAwMDAwWhgP
    MjA3MDAxMDEwMDAwMDBaMBcxFTATBgNVBAMMDDIwMy4wLjExMy4xMDCCASIwDQYJ
    KoZIhvcNAQEBBQADggEPADCCAQoCggEBAIoPEgYPTi/nPoOCFl7nU+X8h72gD54x
    cHCOjXf2kUcCYB51CRfb6Q/vlV2XB+eDMr8RwaL5VhaaX76GwzOHTaNH/4H4jPV6
    wq7/DDjtQmQ0islMRuDC6VqjGCHmwOwV+nsZuQMI3QV4EwgHJrgZCpF7iA7EcP3J
    Q64Ddm0Ausvf4UL7tsJAQk2t0gFEGcfOYXW7PrnI3agC++BgcJ9FXclyKKRmwoL+
    CoQHxGNFDe8bX/75Yj3JIr4nMykWwdUcWvKxOBjNd1NDR5r4mg2X8ZAyKMXFEoY1
    VJID0XtsivSvve6o5pkznp4KMX3xoYjFOCmW+3LQwJOmOz+j/17UNdUCAwEAAaMh
    MB8wDAYDVR0TAQH/BAIwADAPBgNVHREECDAGhwTLAHEKMA0GCSqGSIb3DQEBCwUA
    A4IBAQA100Nn+XNvpXybn2UqA2bEvnknIn1SziEck6kAicr5hoGzDe/OlNAVHjZP
    mq9YTLOT67jcBpbqYVH+WYuEdSR8H9MWaA4zktaPb2/LFI6VIvBvpqz7jI/Y88/I
    qfoTlzJI3TJrF947Z0xnYXZIwppFZLFO7hudXFXdFRI0xTkQllLkO3gMUQ1EI0n9
    IrXYK3hI0IdMeHPAeRk5GMSZg6nkbbzY7qEfeufmANESY3R44xKQKlozeQQzWOQn
    rDU4O00kjB3sh3QeWRtVv/3Kw+OtemnGtY0NAIhWxo2WZXlYgcCNkdmW9lC4KBYb
    GBElW0xKhCGkpe54CA3YUEGqLI9w
    -----END CERTIFICATE-----
  SSLKey: |
    -----BEGIN RSA PRIVATE KEY-----
    MIIEogIBAAKCAQEAig8SBg9OL+c+g4IWXudT5fyHvaAPnjFwcI6Nd/aRRwJgHnUJ
    F9vpD++VXZcH54MyvxHBovlWFppfvobDM4dNo0f/gfiM9XrCrv8MOO1CZDSKyUxG
    4MLpWqMYIebA7BX6exm5AwjdBXgTCAcmuBkKkXuIDsRw/clDrgN2bQC6y9/hQvu2
    wkBCTa3SAUQZx85hdbs+ucjdqAL74GBwn0VdyXIopGbCgv4KhAfEY0UN7xtf/vli
    PckiviczKRbB1Rxa8rE4GM13U0NHmviaDZfxkDIoxcUShjVUkgPRe2yK9K+97qjm
    mTOengoxffGhiMU4KZb7ctDAk6Y7P6P/XtQ11QIDAQABAoIBAA8N/qang5yoqEH5
    7QuTSSxSodC1RA65kGvNt7KFsijeovGfTIsMAXmp5A1NG2ENBvsb6hQmAVO8qMUj
    d+TGE9rCzqNzIZfhN5qSmFga0zsPGbVCupXm20B1eXu06IO2D9bdorWogUWH5vdg
    pEG+BU+A+4C0vieGi3lNyluvkS8LBUN/8usxGrT5L+44/MRWY1UKeLixmTkDUfy7
    gKL1fQWypD8lE4an/Db2ap7De/VArIWzh9DfF09u07MjNIsoH8j25BntQnYOFHf1
    wtavth6R4Vg03tK0rSP9UKPi6M4tzZaFax2rndTwZkzhvitpgzIMsT32k/RLFmGi
    ROZHcG8CgYEAwwrgGHelWNTHC/+/YNJuOdwF4mvt0gE6ySXnfqntQNouWRk9hWFC
    bE2BE0YxPHoMb0vircctCuWEHU2Wd0sMH8FaVpbRAin8B1N0llJF8GakOFXX9aLZ
    njbvgh2zdiANQIzJF6V5L/DczUqQM4PXUZjDIXX1JqwqUMXUTiKjcO8CgYEAtTUA
    bruoXd9IpFGeaDRl/NBcjJFnanxLwOKTQsqfTzQpgGvJn920/uE62rI3qvVUzPjL
    v1Ig7nil1sI7eJxqgQq8M0cCuwCZ7ULVLQk7FekzYotSeCi+thAyEr+fOqe6cehi
    dpg2m7hmLZ3AbVnbKXp/KJM1RBR5gnWh9vXcPXsCgYByLH+aUw+7vHL4lzGUoBpe
    TGo1bTC+anHbJhEpmJeGCzJufdQBrDmR5JzWh5Ry7o8w558+UwYPBuQbszuNgaUL
    Qch8P7UCK0mZkEUDag3++FbRk47j//ycHVR/Opu/XmvjiYZ+DSOv6LOYiTl4rojw
    /xfbEo37oXTz65qoUqaSiQKBgAo2uJWFQlI4ObH5X8Jj4bPEUtMhhwC7jNGMc9x5
    60zdldFFQhIevwr2ywh0ryqVtXfwNhvMl0qZxk86l3uO5Xnsjvsc74x21jZHZBir
    wobTpC/Txow7T7SXaRshbeoydhHhlVs17S4N0MSVdbk0LWRDIVO6KHBz7v1pf/2Z
    khZtAoGARTOczgxqP8rxvhOoaG0ACzjpLHw5HH8io9qiXAXVT8LvaRrXiFWVH5z3
    47EdsLQ+bRl+V0PdG/Juk/nnRxscXHjIuoA92cebS4Ki2DxRPEsU6or/G0MNDG1B
    YJIR2eFoNNfZjnWZnA9NLybpgxE2AIEQOBebUBI+MXCtw8jpPpQ=
    -----END RSA PRIVATE KEY-----
  CAMap:
    lab-ca:
      content: |
        -----BEGIN CERTIFICATE-----
        MIIC1TCCAb2gAwIBAgIUbVUhjtw8xoFkuMI0M3ZjUMUvkW4wDQYJKoZIhvcNAQEL
        BQAwGTEXMBUGA1UEAwwORXhhbXBsZSBsYWIgQ0EwIBcNMjAwMTAxMDAwMDAwWhgP
        MjA3MDAxMDEwMDAwMDBaMBkxFzAVBgNVBAMMDkV4YW1wbGUgbGFiIENBMIIBIjAN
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
        -----END CERTIFICATE-----
