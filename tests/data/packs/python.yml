# Code near each rule's edge. `leaves` is no violation, `escalates` is one that must not be edited, and `fixes` and
# `suggests` hold pairs of before and after. A case whose text opens with `// ts` is TypeScript.
PYTHON-BREAKPOINT:
  leaves:
    - "if options.debug:\n    import pdb\n    pdb.set_trace()\n"
    - "def enter_debugger():\n    breakpoint()\n"
    - "def breakpoint():\n    save()\nbreakpoint()\n"
    - "from tracing import set_trace\nimport tracing as pdb\nset_trace()\npdb.set_trace()\n"
    - "session.breakpoint()\nstop = breakpoint()\n# breakpoint()\nbreakpoint()  # noqa: T100\n"
    - "import sys\nsys.breakpointhook = record\nbreakpoint()\n"
  fixes:
    - ["if empty:\n    breakpoint()\n", "if empty:\n    pass\n"]
    - ["import os\nimport pdb\n\npdb.set_trace()\nos.sync()\n", "import os\n\nos.sync()\n"]
    - ["def save():\n    import pdb; pdb.set_trace()\n    write()\n", "def save():\n    write()\n"]
    - ["import os\nfrom ipdb import set_trace as halt\n\nhalt()\nos.sync()\n", "import os\n\nos.sync()\n"]
  suggests:
    - ["breakpoint(header=queue.pop())\nsave()\n", "save()\n"]
PYTHON-NOT-IN:
  leaves:
    - "if a is not b in c:\n    pass\n"
    - "ok = not low in seen in groups\nok = not (a in b or c)\nok = (not a) in b\n"
  fixes:
    - ["if n > 1 and not a in b or c:\n    pass\n", "if n > 1 and a not in b or c:\n    pass\n"]
    - ["new = [row for row in rows if not (row.id in seen)]\n", "new = [row for row in rows if row.id not in seen]\n"]
    - ["ok = not (a or b) in c\n", "ok = (a or b) not in c\n"]
    - ["ok = not (\n    first_name\n    in users\n)\n", "ok = first_name not in users\n"]
PYTHON-OBJECT-BASE:
  leaves:
    - "def extend(object):\n    class A(object):\n        pass\n"
    - "from model import object\nclass A(object):\n    pass\n"
    - "from builtins import object\nclass A(object):\n    pass\n"
    - "def make():\n    class A(object):\n        pass\nobject = Base\n"
    - "for _ in rows:\n    class A(object):\n        pass\n    object = A\n"
    - "object = Base\nclass A(object):\n    pass\n"
    - "class A(Generic[object], model.object, wrap(object), base=object):\n    pass\n"
  fixes:
    - ["class A(object):\n    pass\nobject = A\nclass B(object):\n    pass\n", "class A:\n    pass\nobject = A\nclass B(object):\n    pass\n"]
    - ["class A(\n    object  # why\n    , metaclass=Meta\n):\n    pass\n", "class A(\n    # why\n    metaclass=Meta\n):\n    pass\n"]
    - ["class A(Base, object):\n    pass\n", "class A(Base):\n    pass\n"]
    - ["class A(object, metaclass=Meta):\n    pass\n", "class A(metaclass=Meta):\n    pass\n"]
    - ["class A(\n    Base,\n    object,\n):\n    pass\n", "class A(\n    Base,\n):\n    pass\n"]
    - ["class A(\n    object,\n):\n    class B(object):\n        x = isinstance(1, object)\n", "class A:\n    class B:\n        x = isinstance(1, object)\n"]
    - ["def show(object):\n    pass\nclass A(object):\n    pass\n", "def show(object):\n    pass\nclass A:\n    pass\n"]
PYTHON-LOG-WARN:
  leaves:
    - "import logging, warnings\nwarnings.warn('old')\nreporter.warn('x')\n"
    - "import logging\nlog = logging.getLogger()\ndef run(log):\n    log.warn('x')\n"
    - "import logging\nlog = logging.getLogger()\nif quiet:\n    log = Reporter()\nlog.warn('x')\n"
    - "from . import logging\nlogging.warn('x')\n"
    - "import logging\nclass A:\n    def a(self):\n        self.log = logging.getLogger()\nclass B:\n    def b(self):\n        self.log.warn('x')\n"
    - "import logging\nwith self.assertWarns(DeprecationWarning):\n    if ready:\n        logging.warn('x')\n"
    - "import logging\nwith lock, pytest.deprecated_call():\n    logging.warn('x')\n"
    - "import logging\nwith warnings.catch_warnings(record=True) as seen:\n    logging.warn('x')\n"
    - "import logging\npytest.warns(DeprecationWarning, lambda: logging.warn('x'))\npytest.warns(Warning, logging.warn, 'x')\n"
    - "import logging\ndef test_old(recwarn):\n    logging.warn('x')\n"
    - "import logging\n@pytest.mark.filterwarnings('error')\ndef test_old():\n    logging.warn('x')\n"
    - "import logging\nwith pytest.raises(DeprecationWarning):\n    logging.warn('x')\n"
  fixes:
    - ["import logging as lg\nlg.getLogger('a').warn('x')\nlg.warn('y')\n", "import logging as lg\nlg.getLogger('a').warning('x')\nlg.warning('y')\n"]
    - ["from logging import error, warn\nwarn('x')\nerror('y')\n", "from logging import error, warning\nwarning('x')\nerror('y')\n"]
    - - "from logging import getLogger\nclass A:\n    def a(self):\n        self.log = getLogger()\n    def b(self):\n        self.log.warn('x')\n"
      - "from logging import getLogger\nclass A:\n    def a(self):\n        self.log = getLogger()\n    def b(self):\n        self.log.warning('x')\n"
    - - "import logging\nwith pytest.warns(Warning):\n    logging.warn('x')\nlogging.warn('y')\n"
      - "import logging\nwith pytest.warns(Warning):\n    logging.warn('x')\nlogging.warning('y')\n"
PYTHON-BARE-EXCEPT:
  leaves:
    - "try:\n    a()\nexcept:\n    undo()\n\n    raise\n"
    - "try:\n    a()\nexcept:  # noqa: E722\n    pass\n"
    - "try:\n    a()\nexcept:  # pylint: disable=bare-except\n    pass\n"
    - "try:\n    a()\nexcept Exception as error:\n    b()\nexcept:\n    c()\n"
  suggests:
    - ["try:\n    a()\nexcept:  # why\n    b()\nif c:\n    raise\n", "try:\n    a()\nexcept Exception:  # why\n    b()\nif c:\n    raise\n"]
    - ["try: a()\nexcept KeyError: b()\nexcept: c()\n", "try: a()\nexcept KeyError: b()\nexcept Exception: c()\n"]
PYTHON-IS-NONE:
  leaves:
    - "rows = query.filter(User.name == None)\nclause = User.name == None\ngaps = frame[frame == None]\n"
    - "if query.filter((User.name == None) | (User.age == None)):\n    pass\n"
    - "assert a < b == None\nassert 1 == None\n"
    - "# ruff: noqa: E711\nassert a == None\n"
  suggests:
    - ["if (a.b == None or\n        None == c):\n    pass\n", "if (a.b is None or\n        None is c):\n    pass\n"]
    - ["def f(a):\n    return a==None\n", "def f(a):\n    return a is None\n"]
PYTHON-IS-NOT-NONE:
  leaves: ["if query.filter(User.name != None):\n    pass\n", "assert Money(1) != None  # noqa\n"]
  suggests:
    - ["kept = [a for a in rows if a != None]\n", "kept = [a for a in rows if a is not None]\n"]
PYTHON-NOT-IMPLEMENTED:
  leaves:
    - "def __eq__(a, b):\n    return NotImplemented\nraise Odd(NotImplemented)\n"
    - "from werkzeug.exceptions import NotImplemented\nraise NotImplemented()\n"
    - "with pytest.raises(TypeError):\n    raise NotImplemented\n"
  suggests:
    - ["raise NotImplemented('later')\n", "raise NotImplementedError('later')\n"]
PYTHON-UTCNOW:
  leaves:
    - "import arrow\nfrom clock import datetime\narrow.utcnow()\ndatetime.utcnow()\n"
    - "from datetime import datetime\ndatetime.utcnow().astimezone()\n"
    - "from datetime import datetime\nwith pytest.warns(DeprecationWarning):\n    datetime.utcnow()\n"
  escalates: ["from datetime import datetime\nfrom django.utils import timezone\nnow = datetime.utcnow()\n"]
  suggests:
    - - "from datetime import datetime as dt\ndt.utcfromtimestamp(a + 1)\n"
      - "from datetime import datetime as dt\nfrom datetime import timezone\ndt.fromtimestamp(a + 1, timezone.utc).replace(tzinfo=None)\n"
    - - "from datetime import datetime, timezone\ndatetime.utcnow().replace(tzinfo=zone)\n"
      - "from datetime import datetime, timezone\ndatetime.now(timezone.utc).replace(tzinfo=zone)\n"
PYTHON-UTCNOW-MODULE:
  leaves: ["import clock\nclock.datetime.utcnow()\nclock.datetime.datetime.utcnow()\n"]
  suggests:
    - ["import datetime as dt\ndt.datetime.utcnow().date()\n", "import datetime as dt\ndt.datetime.now(dt.timezone.utc).replace(tzinfo=None).date()\n"]
