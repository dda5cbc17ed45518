heat_template_version: queens

description: >
  Turns a service's firewall rules into the role data that every release acts on.
  The service templates beside this file nest it.

parameters:
  ServiceName:
    type: string
    description: The service_name of the service that opens the ports.
  ServiceRules:
    type: json
    description: >
      Rules by name. A rule with a network in place of a source becomes one rule
      for each CIDR of that network.
  ServiceData:
    type: json
    default: {}
    description: Facts about the deployment, of which this reads net_cidr_map.

resources:
  # A resource, because an error in an output would not fail the stack.
  Rules:
    type: OS::Heat::Value
    properties:
      type: json
      value:
        yaql:
          # - A network has one CIDR as text on Queens and Rocky, and a list later. The list
          #   is the network's Neutron tags, so it may hold other words.
          # - A lone port becomes a list: the nftables templates split text into characters.
          # - Names end with the service, as Puppet refuses a name that two services share,
          #   and later releases keep only one of the two.
          # - A name becomes a quoted nft comment of at most 128 characters, through Jinja.
          expression: >-
            let(service => $.data.service,
                cidrs => coalesce($.data.cidrs, {}),
                rules => coalesce($.data.rules, {})) ->
            $rules.items().selectMany(
              let(name => $[0], rule => $[1]) ->
              switch(
                $rule.containsKey('network') =>
                  [$cidrs.get($rule.network)].flatten()
                    .where(isString($) and $ =~ '^[0-9A-Fa-f.:]+/[0-9]+$').toList()
                    .assert($.len() > 0, concat('The firewall rule "', $name, '" names the network ',
                                                str($rule.network), ', which has no CIDR here'))
                    .select([concat($name, ' ', $), $rule.delete('network').set('source', $)]),
                true => [[$name, $rule]]))
            .toDict(
              concat($[0], ' (', $service, ')')
                .assert($.len() <= 128 and $ =~ '^[0-9]{3} [A-Za-z0-9 _.,:/()+-]+$',
                        concat('The firewall rule "', $[0], '" needs a short name of three ',
                               'digits, a space, then letters, digits, spaces or _.,:/()+-')),
              switch($[1].containsKey('dport') => $[1].set('dport', [$[1].dport].flatten().toList()),
                     true => $[1]))
          data:
            service: {get_param: ServiceName}
            rules: {get_param: ServiceRules}
            cidrs: {get_param: [ServiceData, net_cidr_map]}

outputs:
  role_data:
    description: The service's name and rules.
    value:
      service_name: {get_param: ServiceName}
      # Queens to Train
      config_settings:
        map_replace:
          - hiera_key: {get_attr: [Rules, value]}
          - keys:
              hiera_key:
                list_join: ['::', [tripleo, {get_param: ServiceName}, firewall_rules]]
      # From Ussuri
      firewall_rules: {get_attr: [Rules, value]}
