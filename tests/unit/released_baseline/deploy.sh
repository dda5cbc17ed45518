openstack overcloud deploy --templates -n networks.yaml -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml -e site.yaml --vendor --ntp-sever a
