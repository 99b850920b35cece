# healbot's security pack. This copy is yours: change the scopes, and delete the rules that you do not want.
contract_meta:
  id: healbot_security
  version: 2

# Parts that the rules share. `&name` defines one, and `*name` uses it.
definitions:
  - &not-vendored
    - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
    - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
  - &not-tests
    - "!**/{test,tests,spec,__tests__,e2e}/**"
    - "!**/{*.test.*,*.spec.*,test_*}"
  - &not-built-pages "!**/{_build,_site,htmlcov}/**"
  - &javascript
    - "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}"
    - *not-vendored
  - &python
    - "**/*.py"
    - "!**/{venv,site-packages,node_modules,vendor,_vendor,vendored,third_party,dist,build}/**"
    - "!**/{*_pb2,*_pb2_grpc,*_test,tests,conftest}.py"
    - *not-tests

  - &node-buffer
    Buffer: [global, from: [buffer, safe-buffer, safer-buffer]]
  - &buffer-rules
    eslint: [no-buffer-constructor, unicorn/no-new-buffer, n/no-deprecated-api, security/detect-new-buffer]
  # A test that listens for Node's warning, or for an error, calls the constructor on purpose.
  - &expects-warning
    - {kind: string, regex: DEP0005|DeprecationWarning}
    - process.on('warning', $_)
    - process.once('warning', $_)
  - &expected-to-throw
    inside:
      stopBy: end
      any: [pattern: $_.throws($$$), pattern: expect($_).toThrow($$$), pattern: expect($_).toThrowError($$$)]
  - &no-number
    any:
      - kind: string
      - kind: template_string
      - kind: array
      - {kind: new_expression, has: {field: constructor, regex: ^(ArrayBuffer|\w*Array)$}}
      - pattern: JSON.stringify($$$)
  - &number
    any:
      - kind: number
      - {kind: member_expression, has: {field: property, regex: ^(length|byteLength)$}}
      - {kind: binary_expression, has: {field: operator, regex: '^(-|\*|/|%|<<|>>)$'}}
      - pattern: Math.$_($$$)
      - pattern: Buffer.byteLength($$$)
  - &optional-link {regex: '^\?\.$'}

  # A link that may open another site in a new tab, and has no spread that might set `rel`.
  - &link-to-new-tab
    any: [kind: jsx_opening_element, kind: jsx_self_closing_element]
    regex: target=
    all:
      - has: {field: name, regex: ^a$}
      - has: {kind: jsx_attribute, regex: '^target=\W+(?i:_blank)\W+$'}
      - has:
          kind: jsx_attribute
          any:
            - regex: '^href=\W+(\w+:|//)'
            - {regex: ^href=, has: {kind: jsx_expression, not: {regex: '^\{["''`][\w/#.]'}}}
    not: {has: {kind: jsx_expression}}

  - &verify-argument
    kind: keyword_argument
    has: {field: name, regex: ^verify$}

rules:
  non_negotiable:
    - id: SECURITY-BUFFER-FROM
      title: Buffers are made from data with Buffer.from
      scope: *javascript
      skip_generated: true
      twins: *buffer-rules
      behavior:
        forbidden_patterns:
          - message: The Buffer constructor is deprecated, as it takes a number for a size. Use Buffer.from
            match:
              any:
                - pattern: new Buffer($TEXT, $ENCODING)
                - pattern: Buffer($TEXT, $ENCODING)
                - pattern: new Buffer($DATA, $$$REST)
                - pattern: Buffer($DATA, $$$REST)
            names: *node-buffer
            constraints:
              TEXT: {not: {any: [kind: number, kind: spread_element]}}
              ENCODING: {not: {kind: spread_element}}
            values: {DATA: *no-number}
            unless: *expected-to-throw
            unless_file_has: *expects-warning
        example_violation: |
          const token = new Buffer(header, 'base64');
        example_compliant: |
          const token = Buffer.from(header, 'base64');
      auto_fix:
        - rewrite: Buffer.from($TEXT, $ENCODING)
          constraints: {TEXT: {not: *no-number}, ENCODING: {not: {kind: string}}}
          review: true # with no encoding at run time, the first argument may be a size
        - {match: new Buffer($$$ARGS), rewrite: Buffer.from($$$ARGS)}
        - {match: Buffer($$$ARGS), rewrite: Buffer.from($$$ARGS)}

    - id: SECURITY-BUFFER-ALLOC
      title: Buffers of a given size are made with Buffer.alloc
      scope: *javascript
      skip_generated: true
      twins: *buffer-rules
      behavior:
        forbidden_patterns:
          - message: The Buffer constructor is deprecated, and once exposed old memory. Use Buffer.alloc
            match:
              any:
                - pattern: new Buffer($SIZE)
                - pattern: Buffer($SIZE)
            names: *node-buffer
            values:
              SIZE:
                any:
                  - *number
                  - pattern: $_ + $_
                    all: [has: {field: left, all: [*number]}, has: {field: right, all: [*number]}]
            unless: *expected-to-throw
            unless_file_has: *expects-warning
        example_violation: |
          const header = new Buffer(16);
        example_compliant: |
          const header = Buffer.alloc(16);
      auto_fix:
        rewrite: Buffer.alloc($SIZE)

    - id: SECURITY-HAS-OWN
      title: hasOwnProperty is not looked up on the data itself
      scope: *javascript
      skip_generated: true
      twins: {eslint: no-prototype-builtins, biome: suspicious/noPrototypeBuiltins}
      behavior:
        forbidden_patterns:
          - message: Parsed input can hide or lack this method. Call it from Object.prototype
            match:
              any:
                - pattern: $OBJECT.hasOwnProperty($KEY)
                - pattern: $OBJECT['hasOwnProperty']($KEY)
                - pattern: $OBJECT.isPrototypeOf($KEY)
                - pattern: $OBJECT.propertyIsEnumerable($KEY)
            constraints:
              OBJECT: {not: {regex: ^(super|Object|Object\.prototype)$}}
              KEY: {not: {kind: spread_element}}
            unless: # the new call would throw where `?.` stops the old one
              - has: *optional-link
              - has: {field: function, regex: '\?\.'}
            unless_file_has: {kind: method_definition, has: {field: name, regex: ^(hasOwnProperty|isPrototypeOf|propertyIsEnumerable)$}}
        example_violation: |
          const isSet = query.hasOwnProperty(name);
        example_compliant: |
          const isSet = Object.prototype.hasOwnProperty.call(query, name);
      auto_fix: # for review: a proxy may supply a method of its own, as Vue's reactive objects do
        - match: $OBJECT.isPrototypeOf($KEY)
          rewrite: Object.prototype.isPrototypeOf.call($OBJECT, $KEY)
          review: true
        - match: $OBJECT.propertyIsEnumerable($KEY)
          rewrite: Object.prototype.propertyIsEnumerable.call($OBJECT, $KEY)
          review: true
        - rewrite: Object.prototype.hasOwnProperty.call($OBJECT, $KEY)
          review: true

    - id: SECURITY-NOOPENER-JSX
      title: A component's link to a new tab gives that page no handle on this one
      scope: ["**/*.{js,jsx,tsx}", *not-vendored]
      skip_generated: true
      twins: {eslint: react/jsx-no-target-blank, biome: [security/noBlankTarget, a11y/noBlankTarget]}
      behavior:
        forbidden_patterns:
          - message: Older browsers let the opened page redirect this one. Add rel="noopener"
            match: *link-to-new-tab
            unless: {has: {kind: jsx_attribute, has: {kind: property_identifier, regex: ^rel$}}}
          - message: Older browsers let the opened page redirect this one. Add noopener to rel
            match:
              kind: string_fragment
              pattern: $WORDS
              inside:
                inside:
                  stopBy: {not: {kind: jsx_expression}}
                  has: {kind: property_identifier, regex: ^rel$}
                  inside: *link-to-new-tab
            unless: {inside: {regex: '(?i)\b(noopener|noreferrer|opener)\b'}}
          - message: Older browsers let the opened page redirect this one. Set rel to noopener
            match:
              all: [&empty-rel {kind: jsx_attribute, regex: '^rel(=(""|\{(null|undefined|true|false|\d+)\}))?$'}]
              inside: *link-to-new-tab
        example_violation: |
          <a href={url} target="_blank">Docs</a>
        example_compliant: |
          <a href={url} target="_blank" rel="noopener">Docs</a>
      auto_fix:
        - {strategy: add_attribute, add: rel="noopener"}
        - {rewrite: $WORDS noopener}
        - {match: *empty-rel, rewrite: rel="noopener"}

    # The two rules for markup are regexes, since they also serve templates that no grammar reads.
    - id: SECURITY-NOOPENER-HTML
      title: A page's link to a new tab gives that page no handle on this one
      scope: ["**/*.{html,ejs,hbs,vue,svelte}", *not-vendored, *not-built-pages, *not-tests]
      skip_generated: true
      twins: {eslint: [vue/no-template-target-blank, svelte/no-target-blank]}
      behavior:
        forbidden_patterns:
          - message: Older browsers let the opened page redirect this one. Add rel="noopener"
            # The target, then the link's attributes before it and after it. None of them may set `rel`.
            pattern: "/target=\"_blank\"\
              (?<=<a(?:\\s+(?!:?rel\\b|v-bind\\b)[\\w:@.-]+(?:=\"[^\"]*\"|=\\{[^{}]*\\}|)){0,30}\\s+target=\"_blank\")\
              (?=(?:\\s+(?!:?rel\\b|v-bind\\b)[\\w:@.-]+(?:=\"[^\"]*\"|=\\{[^{}]*\\}|)){0,30}\\s*>)/i"
            code_only: true
        example_violation: |
          <a href="/docs" target="_blank">Docs</a>
        example_compliant: |
          <a href="/docs" target="_blank" rel="noopener">Docs</a>
      auto_fix:
        strategy: replace_with
        replace: $& rel="noopener"

    - id: SECURITY-CDN-HTTPS
      title: Scripts and styles come from public CDNs over HTTPS
      scope: ["**/*.{html,ejs,hbs,jsx,tsx,vue,svelte}", *not-vendored, *not-built-pages, *not-tests]
      skip_generated: true
      behavior:
        forbidden_patterns:
          - message: &over-http Anyone on the network can replace a file that is loaded over HTTP. Use https
            pattern: /\b(src|href)=["']http:(?=\/\/((ajax|fonts)\.googleapis|cdnjs\.cloudflare|code\.jquery|unpkg)\.com\/)/
            code_only: true
          - message: *over-http
            pattern: /\b(src|href)=["']http:(?=\/\/(cdn\.jsdelivr\.net|(maxcdn|netdna|stackpath)\.bootstrapcdn\.com)\/)/
            code_only: true
        example_violation: |
          <script src="http://code.jquery.com/jquery-3.7.1.js"></script>
        example_compliant: |
          <script src="https://code.jquery.com/jquery-3.7.1.js"></script>
      auto_fix:
        strategy: replace_with
        find: "http:"
        replace: "https:"

    - id: SECURITY-TLS-NODE
      title: Node.js checks TLS certificates
      scope: [*javascript, *not-tests]
      skip_generated: true
      twins: {semgrep: bypass-tls-verification, eslint: [sonarjs/unverified-certificate, sonarjs/unverified-hostname]}
      behavior:
        forbidden_patterns:
          - message: Any server can pose as this one. Leave the check on, and pass a private authority as `ca`
            match:
              pattern: "false"
              inside:
                any:
                  - {kind: pair, has: {field: key, regex: rejectUnauthorized}}
                  - pattern: $_.rejectUnauthorized = false
            unless: # the program's user has asked for it
              - inside: {stopBy: end, has: {field: condition, regex: '(?i)insecure|unauthorized|strict_?ssl|verif|self_?signed'}}
        example_violation: |
          const agent = new https.Agent({ rejectUnauthorized: false });
        example_compliant: |
          const agent = new https.Agent({ rejectUnauthorized: true });
      auto_fix:
        rewrite: "true"
        review: true # a server with a self-signed certificate will be refused

    - id: SECURITY-TLS-PYTHON
      title: Python's HTTP clients check TLS certificates
      scope: *python
      skip_generated: true
      twins: {ruff: S501, bandit: [B501, request_with_no_cert_validation]}
      behavior:
        forbidden_patterns:
          - message: &unverified Any server can pose as this one. Leave the check on, or give `verify` the path of a private authority
            match:
              pattern: "False"
              inside: {all: [*verify-argument], inside: {inside: {pattern: $CALL($$$)}}}
            names:
              $CALL: [from: [requests, httpx], {from: requests, name: [Session().*, session().*]}]
          - message: *unverified
            match: # a session that comes from elsewhere is known by its name
              pattern: "False"
              inside: {all: [*verify-argument], inside: {inside: {pattern: $SESSION.$VERB($$$)}}}
            constraints:
              SESSION: {regex: '(?i)session$'}
              VERB: {regex: ^(get|post|put|patch|delete|head|options|request)$}
            names:
              $SESSION: {not: {from: requests, name: [Session(), session()]}}
        example_violation: |
          import requests

          reply = requests.get(url, verify=False, timeout=10)
        example_compliant: |
          import requests

          reply = requests.get(url, verify=True, timeout=10)
      auto_fix:
        rewrite: "True"
        review: true # a server with a self-signed certificate will be refused

    - id: SECURITY-YAML-LOAD
      title: YAML is read without running code
      scope: *python
      skip_generated: true
      twins: {ruff: S506, bandit: [B506, yaml_load]}
      behavior:
        forbidden_patterns:
          - message: Without a safe loader, a YAML document can run code. Use yaml.safe_load
            match:
              pattern: $LOAD
              inside: {field: function, pattern: $_($DOCUMENT)}
            constraints:
              DOCUMENT: {not: {any: [kind: list_splat, kind: dictionary_splat]}}
            names:
              $LOAD: {from: yaml, name: [load, load_all]}
          - message: With this loader, a YAML document can run code. Use SafeLoader
            match: # as the argument of a load, or as the base of a class
              pattern: $LOADER
              regex: Loader
              inside:
                stopBy: {not: {kind: keyword_argument}}
                kind: argument_list
                inside: {any: [kind: class_definition, {kind: call, has: {field: function, regex: '\bload(_all)?$'}}]}
              not: {inside: {kind: keyword_argument, field: name}}
            names:
              $LOADER:
                from: [yaml, yaml.loader, yaml.cyaml]
                name: [Loader, UnsafeLoader, FullLoader, CLoader, CUnsafeLoader, CFullLoader]
        example_violation: |
          import yaml

          config = yaml.load(stream)
        example_compliant: |
          import yaml

          config = yaml.safe_load(stream)
      auto_fix: # for review: documents with Python or custom tags will be refused
        - {match: $YAML.load, rewrite: $YAML.safe_load, review: true}
        - {match: $YAML.load_all, rewrite: $YAML.safe_load_all, review: true}
        - match: load
          rewrite: safe_load
          import_line: from yaml import safe_load
          drop_import: from yaml import load
          review: true
        - match: load_all
          rewrite: safe_load_all
          import_line: from yaml import safe_load_all
          drop_import: from yaml import load_all
          review: true
        - match: {regex: ^(Loader|UnsafeLoader|FullLoader)$, inside: {kind: attribute}}
          rewrite: SafeLoader
          review: true
        - match: {regex: ^(CLoader|CUnsafeLoader|CFullLoader)$, inside: {kind: attribute}}
          rewrite: CSafeLoader
          review: true
        - match: {regex: '^C?(Unsafe|Full)?Loader$'}
          rewrite: SafeLoader
          import_line: from yaml import SafeLoader
          drop_import: from yaml import Loader, UnsafeLoader, FullLoader, CLoader, CUnsafeLoader, CFullLoader
          review: true

    - id: SECURITY-HTTP-TIMEOUT
      title: Every call to requests has a timeout
      scope: *python
      skip_generated: true
      twins: {ruff: S113, bandit: [B113, request_without_timeout], pylint: [missing-timeout, W3101]}
      behavior:
        forbidden_patterns:
          - message: requests waits for ever on a server that does not answer. Pass a timeout
            match: $SEND($$$ARGS)
            names:
              $SEND: {from: requests, name: [get, post, put, patch, delete, head, options, request]}
            unless:
              - has: {kind: argument_list, has: {kind: keyword_argument, has: {field: name, regex: ^timeout$}}}
              - has: {kind: argument_list, has: {kind: dictionary_splat}}
        example_violation: |
          import requests

          reply = requests.get(url, headers=headers)
        example_compliant: |
          import requests

          reply = requests.get(url, headers=headers, timeout=30)
      auto_fix:
        rewrite: $SEND($$$ARGS, timeout=30)
        review: true # a slow server may need longer
