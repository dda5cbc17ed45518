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
    MIIC4TCCAcmgAwIBAgIURYubFrD+TuR0GZHF+nQiVhk6yYAwDQYJKoZIhvcNAQEL
    BQAwGTEXMBUGA1UEAwwORXhhbXBsZSBsYWIgQ0EwIBcNMjAwMTAxMDAwMDAwWhgP
    MjA3MDAxMDEwMDAwMDBaMBcxFTATBgNVBAMMDDIwMy4wLjExMy4xMDCCASIwDQYJ
    KoZIhvcNAQEBBQADggEPADCCAQoCggEBAIoPEgYPTi/nPoOCFl7nU+X8h72gD54x
    cHCOjXf2kUcCYB51CRfb6Q/vlV2XB+eDMr8RwaL5VhaaX76GwzOHTaNH/4H4jPV6
    wq7/DDjtQmQ0islMRuDC6VqjGCHmwOwV+nsZuQMI3QV4EwgHJrgZCpF7iA7EcP3J
    Q64Ddm0Ausvf4UL7tsJAQk2t0gFEGcfOYXW7PrnI3agC++BgcJ9FXclyKKRmwoL+
    CoQHxGNFDe8bX/75Yj3JIr4nMykWwdUcWvKxOBjNd1NDR5r4mg2X8ZAyKMXFEoY1
    VJID0XtsivSvve6o5pkznp4KMX3xoYjFOCmW+3LQwJOmOz+j/17UNdUCAwEAAaMh
    MB8wDAYDVR0TAQH/BAIwADAPBgNVHREECDAGhwTLAHEKMA0GCSqGSIb3DQEBCwUA
    A4IBAQBFfOOQLZuAhcMDELRxL6Df9zoUL2U7DGmCOTqGJvJ5OBPku1ntNJz9vP6n
    Lz89UZfpgDjR11al6oyDQumI3mI9xDwG9PI+D2n6n+E1cj7gQspPrBffPuZQOARL
    1lg+y0MOf2s8j3yc1Adh6M/zyYLVPlSN5yzEm8s9MLnpgAy44SSK+nNN3iPGzahm
    klZaC1QBVaMBXbqESiRTTyXznKBHG0FQ7Kyl2JuVeyFzp7saKPpnc7AHW7fBkR1p
    E90rP+a5AI98jgL7i/VecMqdzBEPXzYwdjiy3bJNet+1+K6hgu5ezlsuf54ZGBQk
    1XaxfhvF0K9rE6OUcOrU3AxkKw/+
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
        MIIC1TCCAb2gAwIBAgIUCIiYJ54L9R1WZcCXYIXY1osuhqYwDQYJKoZIhvcNAQEL
        BQAwGTEXMBUGA1UEAwwORXhhbXBsZSBsYWIgQ0EwIBcNMjAwMTAxMDAwMDAwWhgP
        MjA3MDAxMDEwMDAwMDBaMBkxFzAVBgNVBAMMDkV4YW1wbGUgbGFiIENBMIIBIjAN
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
        -----END CERTIFICATE-----
