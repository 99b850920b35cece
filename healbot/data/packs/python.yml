# healbot's python pack, for Python 3. This copy is yours: change the scopes, and delete the rules that you do not want.
# The lookbehind (?<=^...{0,200}) in a pattern skips text in a string or comment that starts on the same line.
contract_meta:
  id: healbot_python
  version: 1

rules:
  non_negotiable:
    - id: PYTHON-BREAKPOINT
      title: No breakpoint is left in
      scope: &python
        - "**/*.py"
        - "!**/{venv,site-packages,node_modules,vendor,_vendor,vendored,third_party,dist,build}/**"
        - "!**/*_pb2{,_grpc}.py"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w.])(?:breakpoint|i?pdb\.set_trace)\(\)(?=[ \t]*(?:$|;|#(?! noqa)))(?<=(?:^|[:;])[ \t]{0,80}[\w.]+\(\))(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})(?<!\bif\b[^:\n]*(?:[dD]ebug|DEBUG|pdb|PDB)[^:\n]*:[^]{0,120})(?<!\b(?:def|import) breakpoint\b[^]*)/m
            message: A breakpoint makes the program wait for a keyboard. Remove it
        example_violation: |
          def total(items):
              breakpoint()
              return sum(items)
        example_compliant: |
          def total(items):
              return sum(items)
      auto_fix:
        strategy: remove_pattern
        drop_import: [import pdb, import ipdb]

    - id: PYTHON-NOT-IN
      title: Absence is tested with `not in`
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bnot (?<!\bis not )(?:[\w.]|\[[^[\]\n]*\]|\([^()\n]*\)|'[^'\n]*'|"[^"\n]*"){1,100} in (?<=^[ \t]{0,80}(?:if|elif|while|assert|return) .{0,200})(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})(?=.{0,200}[:(\\][ \t]*(?:#|$)|(?<=^[ \t]{0,80}(?:assert|return) .{0,200}))/m
            message: "`not x in y` reads as if it negated x. Write `x not in y`"
        example_violation: |
          if not name in users:
              add(name)
        example_compliant: |
          if name not in users:
              add(name)
      auto_fix:
        strategy: replace_with
        match: not $ITEM in $GROUP
        rewrite: $ITEM not in $GROUP

    - id: PYTHON-OBJECT-BASE
      title: Classes do not name object as their base
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\(object\)(?=:)(?<=^[ \t]{0,80}class \w+\(object\))(?<!(?:\bdef .*[(,] ?object[,)=]|\bimport .*\bobject$|^object =)[^]*)/m
            message: Every class derives from object in Python 3. Leave it out
        example_violation: |
          class Cart(object):
              items = ()
        example_compliant: |
          class Cart:
              items = ()
      auto_fix:
        strategy: replace_with
        replace: ""
        code_only: true

    - id: PYTHON-LOG-WARN
      title: Warnings are logged with `warning`
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\.warn\((?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})(?:(?<=(?<![\w.])logging\.warn\()|(?<=^\1 = logging\.getLogger\([^]{0,50000}(?<![\w.])(\w+)\.warn\())/m
            message: The logging module's warn is deprecated. Use warning
        example_violation: |
          logger = logging.getLogger(__name__)
          logger.warn("Low stock")
        example_compliant: |
          logger = logging.getLogger(__name__)
          logger.warning("Low stock")
      auto_fix:
        strategy: replace_with
        replace: .warning(
        code_only: true

    - id: PYTHON-BARE-EXCEPT
      title: A handler names what it catches
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bexcept:(?<=^([ \t]{0,80})except:)(?!.{0,200}# noqa)(?!.*(?:\r?\n\1[ \t].*|\r?\n){0,20}\r?\n\1[ \t]+raise[ \t]*(?:#|$))/m
            message: A bare except also swallows Ctrl-C and sys.exit. Catch Exception, or something narrower
        example_violation: |
          try:
              send(order)
          except:
              retry(order)
        example_compliant: |
          try:
              send(order)
          except Exception:
              retry(order)
      auto_fix:
        strategy: replace_with
        replace: "except Exception:"
        code_only: true
        review: true # the handler may be meant to see SystemExit

    - id: PYTHON-IS-NONE
      title: None is tested with `is`
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /== None\b(?<=^[ \t]{0,80}(?:if|elif|while|assert) (?:[^()\n]|\([^()\n]{0,100}\)){1,200} == None)(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})/m
            message: == asks the object, which may answer anything. Use `is None`
        example_violation: |
          if user == None:
              sign_in()
        example_compliant: |
          if user is None:
              sign_in()
      auto_fix:
        strategy: replace_with
        replace: is None
        code_only: true
        review: true # a proxy or an array may define ==

    - id: PYTHON-IS-NOT-NONE
      title: A value is told from None with `is not`
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /!= None\b(?<=^[ \t]{0,80}(?:if|elif|while|assert) (?:[^()\n]|\([^()\n]{0,100}\)){1,200} != None)(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})/m
            message: "!= asks the object, which may answer anything. Use `is not None`"
        example_violation: |
          if user != None:
              greet(user)
        example_compliant: |
          if user is not None:
              greet(user)
      auto_fix:
        strategy: replace_with
        replace: is not None
        code_only: true
        review: true # a proxy or an array may define !=

    - id: PYTHON-NOT-IMPLEMENTED
      title: An unfinished method raises NotImplementedError
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\braise NotImplemented\b(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})/m
            message: NotImplemented is not an exception, so this raises TypeError. Raise NotImplementedError
        example_violation: |
          def area(self):
              raise NotImplemented
        example_compliant: |
          def area(self):
              raise NotImplementedError
      auto_fix:
        strategy: replace_with
        replace: raise NotImplementedError
        code_only: true
        review: true # a caller may catch the TypeError

    - id: PYTHON-UTCNOW
      title: The time in UTC comes from datetime.now
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w.])datetime\.utcnow\(\)(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})/m
            message: utcnow is deprecated. Use datetime.now(timezone.utc), and drop the zone only where a naive time is needed
        example_violation: |
          from datetime import datetime

          created = datetime.utcnow()
        example_compliant: |
          from datetime import datetime
          from datetime import timezone

          created = datetime.now(timezone.utc).replace(tzinfo=None)
      auto_fix:
        strategy: replace_with
        match: datetime.utcnow()
        rewrite: datetime.now(timezone.utc).replace(tzinfo=None) # the same naive value, so it still compares with others
        import_line: from datetime import timezone
        review: true # a test may patch utcnow

    - id: PYTHON-UTCNOW-MODULE
      title: The time in UTC comes from datetime.datetime.now
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w.])datetime\.datetime\.utcnow\(\)(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})/m
            message: utcnow is deprecated. Use now(datetime.timezone.utc), and drop the zone only where a naive time is needed
        example_violation: |
          created = datetime.datetime.utcnow()
        example_compliant: |
          created = datetime.datetime.now(datetime.timezone.utc).replace(tzinfo=None)
      auto_fix:
        strategy: replace_with
        match: datetime.datetime.utcnow()
        rewrite: datetime.datetime.now(datetime.timezone.utc).replace(tzinfo=None)
        review: true # a test may patch utcnow
