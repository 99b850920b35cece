# healbot's security pack. This copy is yours: change the scopes, and delete the rules that you do not want.
# The lookbehind (?<=^...{0,200}) in a pattern skips text in a string or comment that starts on the same line.
contract_meta:
  id: healbot_security
  version: 1

rules:
  non_negotiable:
    - id: SECURITY-BUFFER-FROM
      title: Buffers are made from data with Buffer.from
      scope: &javascript
        - "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
        - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bnew Buffer\((?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?:\[[^[\]]{0,2000}\]|'[^'\n]*'|"[^"\n]*"|[^,()\n]{1,200}, ?['"](?:base64|hex|utf-?8|ascii|binary|latin1)['"])\)(?<!\bBuffer\b[^;'"]{0,200}(?:from |require\()['"](?!(?:node:|safer?-)?buffer['"/])[^]*)/m
            message: The Buffer constructor is deprecated, as it takes a number for a size. Use Buffer.from
        example_violation: |
          const token = new Buffer(header, 'base64');
        example_compliant: |
          const token = Buffer.from(header, 'base64');
      auto_fix:
        strategy: replace_with
        match: new Buffer($$$ARGS)
        rewrite: Buffer.from($$$ARGS)

    - id: SECURITY-BUFFER-ALLOC
      title: Buffers of a given size are made with Buffer.alloc
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bnew Buffer\((?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?:\d+|[\w$.]+\.length)(?: ?[*+-] ?\d+){0,3}\)(?<!\bBuffer\b[^;'"]{0,200}(?:from |require\()['"](?!(?:node:|safer?-)?buffer['"/])[^]*)/m
            message: The Buffer constructor is deprecated, and once exposed old memory. Use Buffer.alloc
        example_violation: |
          const header = new Buffer(16);
        example_compliant: |
          const header = Buffer.alloc(16);
      auto_fix:
        strategy: replace_with
        match: new Buffer($SIZE)
        rewrite: Buffer.alloc($SIZE)

    - id: SECURITY-HAS-OWN
      title: hasOwnProperty is not looked up on the data itself
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\.hasOwnProperty\((?<!(?:\bsuper|\bObject|\?)\.hasOwnProperty\()(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})/m
            message: Parsed input can hide or lack hasOwnProperty. Call it from Object.prototype
        example_violation: |
          const isSet = query.hasOwnProperty(name);
        example_compliant: |
          const isSet = Object.prototype.hasOwnProperty.call(query, name);
      auto_fix:
        strategy: replace_with
        match: $OBJECT.hasOwnProperty($KEY)
        rewrite: Object.prototype.hasOwnProperty.call($OBJECT, $KEY)
        review: true # a proxy may supply a method of its own, as Vue's reactive objects do

    - id: SECURITY-NOOPENER-JSX
      title: A component's link to a new tab gives that page no handle on this one
      scope:
        - "**/*.{js,jsx,tsx}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
        - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /<a(?=\s)(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?=(?:[^<>]|=>){0,1000}\starget="_blank")(?=(?:\s+(?!rel\b)[\w-]+(?:="[^"]*"|=\{(?:[^{}]|\{[^{}]*\})*\}|)){1,30}\s*\/?>)/m
            message: Older browsers let the opened page redirect this one. Add rel="noopener"
        example_violation: |
          <a href={url} target="_blank">Docs</a>
        example_compliant: |
          <a href={url} target="_blank" rel="noopener">Docs</a>
      auto_fix:
        strategy: add_attribute
        add: rel="noopener"

    - id: SECURITY-NOOPENER-HTML
      title: A page's link to a new tab gives that page no handle on this one
      scope:
        - "**/*.{html,ejs,hbs,vue,svelte}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,_build,_site,out,coverage,htmlcov,fixtures,__fixtures__}/**"
        - "!**/{test,tests,spec,__tests__,e2e}/**"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /target="_blank"(?<=<a(?:\s+(?!:?rel\b|v-bind\b)[\w:@.-]+(?:="[^"]*"|=\{[^{}]*\}|)){0,30}\s+target="_blank")(?=(?:\s+(?!:?rel\b|v-bind\b)[\w:@.-]+(?:="[^"]*"|=\{[^{}]*\}|)){0,30}\s*>)/i
            message: Older browsers let the opened page redirect this one. Add rel="noopener"
        example_violation: |
          <a href="/docs" target="_blank">Docs</a>
        example_compliant: |
          <a href="/docs" target="_blank" rel="noopener">Docs</a>
      auto_fix:
        strategy: replace_with
        replace: $& rel="noopener"

    - id: SECURITY-CDN-HTTPS
      title: Scripts and styles come from public CDNs over HTTPS
      scope:
        - "**/*.{html,ejs,hbs,jsx,tsx,vue,svelte}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,_build,_site,out,coverage,htmlcov,fixtures,__fixtures__}/**"
        - "!**/{test,tests,spec,__tests__,e2e}/**"
        - "!**/{*.test.*,*.spec.*}"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /http:(?<=\b(?:src|href)=["']http:)(?=\/\/(?:(?:ajax|fonts)\.googleapis\.com|cdnjs\.cloudflare\.com|code\.jquery\.com|cdn\.jsdelivr\.net|unpkg\.com|(?:maxcdn|netdna|stackpath)\.bootstrapcdn\.com)\/)/
            message: Anyone on the network can replace a file that is loaded over HTTP. Use https
        example_violation: |
          <script src="http://code.jquery.com/jquery-3.7.1.js"></script>
        example_compliant: |
          <script src="https://code.jquery.com/jquery-3.7.1.js"></script>
      auto_fix:
        strategy: replace_with
        replace: "https:"

    - id: SECURITY-TLS-NODE
      title: Node.js checks TLS certificates
      scope:
        - "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
        - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
        - "!**/{test,tests,spec,__tests__,e2e}/**"
        - "!**/{*.test.*,*.spec.*,test_*}"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\brejectUnauthorized: ?false\b(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})/m
            message: Any server can pose as this one. Leave the check on, and pass a private authority as `ca`
        example_violation: |
          const agent = new https.Agent({ rejectUnauthorized: false });
        example_compliant: |
          const agent = new https.Agent({ rejectUnauthorized: true });
      auto_fix:
        strategy: replace_with
        find: "false"
        replace: "true"
        code_only: true
        review: true # a server with a self-signed certificate will be refused

    - id: SECURITY-TLS-PYTHON
      title: Python's HTTP clients check TLS certificates
      scope: &python
        - "**/*.py"
        - "!**/{venv,site-packages,node_modules,vendor,_vendor,vendored,third_party,dist,build}/**"
        - "!**/*_pb2{,_grpc}.py"
        - "!**/{test,tests,spec,__tests__,e2e}/**"
        - "!**/{test_*,*_test,tests,conftest}.py"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bverify=False\b(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})(?<=(?:\b(?:requests|httpx)\.\w+|(?:[sS]ession|SESSION)\.(?:get|post|put|patch|delete|head|request))\((?:[^()]|\([^()]{0,200}\)){0,500})/m
            message: Any server can pose as this one. Leave the check on, or give `verify` the path of a private authority
        example_violation: |
          reply = requests.get(url, verify=False, timeout=10)
        example_compliant: |
          reply = requests.get(url, verify=True, timeout=10)
      auto_fix:
        strategy: replace_with
        find: "False"
        replace: "True"
        code_only: true
        review: true # a server with a self-signed certificate will be refused

    - id: SECURITY-YAML-LOAD
      title: YAML is read without running code
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w.])yaml\.load(?:_all)?\((?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})(?=(?:[^(),]|\([^()]{0,200}\)){1,200}\))(?<!(?:ruamel|YAML\()[^]{0,20000})/m
            message: Without a safe loader, a YAML document can run code. Use yaml.safe_load
        example_violation: |
          config = yaml.load(stream)
        example_compliant: |
          config = yaml.safe_load(stream)
      auto_fix:
        strategy: replace_with
        find: /yaml\.(load(?:_all)?)/
        replace: yaml.safe_$1
        code_only: true
        review: true # documents with Python or custom tags will be refused

    - id: SECURITY-HTTP-TIMEOUT
      title: Every call to requests has a timeout
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w.])requests\.(?:get|post|put|patch|delete|head)\((?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})(?=(?:(?!timeout|\*\*)[^()]|\([^()]{0,200}\)){1,500}\))(?<=^import requests\b[^]*)/m
            message: requests waits for ever on a server that does not answer. Pass a timeout
        example_violation: |
          import requests

          reply = requests.get(url, headers=headers)
        example_compliant: |
          import requests

          reply = requests.get(url, headers=headers, timeout=30)
      auto_fix:
        strategy: replace_with
        match: requests.$METHOD($$$ARGS)
        rewrite: requests.$METHOD($$$ARGS, timeout=30)
        review: true # a slow server may need longer
