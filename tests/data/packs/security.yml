SECURITY-BUFFER-FROM:
  leaves:
    - "new Buffer(input);\nnew Buffer(...parts);\nnew Buffer(4, 'utf8');\n"
    - "let data = 'a';\nif (blank) data = 4;\nnew Buffer(data);\n"
    - "const data = 'a';\nconst wrap = (data) => new Buffer(data);\n"
    - "import { Buffer } from './editor/buffer';\nconst page = new Buffer('text');\n"
    - "class Buffer {}\nnew Buffer('text');\n"
    - "process.on('warning', record);\nnew Buffer('a');\n"
    - "expectWarning('DeprecationWarning');\nnew Buffer('a');\n"
    - "assert.throws(() => new Buffer('a', 'no such encoding'));\n"
  fixes:
    - ["const hex = new Buffer([1, 2]).toString('hex');\n", "const hex = Buffer.from([1, 2]).toString('hex');\n"]
    - ["const { Buffer } = require('node:buffer');\nBuffer(`${a}`);\n", "const { Buffer } = require('node:buffer');\nBuffer.from(`${a}`);\n"]
    - ["const body = JSON.stringify(a);\nsend(new Buffer(body));\n", "const body = JSON.stringify(a);\nsend(Buffer.from(body));\n"]
  suggests:
    - ["new Buffer(chunk, encoding);\n", "Buffer.from(chunk, encoding);\n"]
SECURITY-BUFFER-ALLOC:
  leaves:
    - "new Buffer(size);\nnew Buffer(prefix + 1);\n"
    - "const Buffer = require('../ring-buffer');\nconst ring = new Buffer(16);\n"
  fixes:
    - ["const size = rows * 4;\nnew Buffer(size);\nBuffer(a.length + 2);\n", "const size = rows * 4;\nBuffer.alloc(size);\nBuffer.alloc(a.length + 2);\n"]
SECURITY-HAS-OWN:
  leaves:
    - "a?.hasOwnProperty(k);\na?.b().c.hasOwnProperty(k);\na.hasOwnProperty?.(k);\nObject.prototype.hasOwnProperty.call(a, k);\n"
    - "// ts\na?.b!.hasOwnProperty(k);\na.hasOwnProperty?.(k);\n"
    - "class Bag { hasOwnProperty(k) { return super.hasOwnProperty(k) } }\nbag.hasOwnProperty(k);\n"
  escalates: ["const has = (Object) => a.hasOwnProperty(k);\n"]
  suggests:
    - ["a.isPrototypeOf(b) && a.propertyIsEnumerable(k);\n", "Object.prototype.isPrototypeOf.call(a, b) && Object.prototype.propertyIsEnumerable.call(a, k);\n"]
    - ["if (!a.b[\"hasOwnProperty\"](k)) go();\n", "if (!Object.prototype.hasOwnProperty.call(a.b, k)) go();\n"]
SECURITY-NOOPENER-JSX:
  leaves:
    - "<a href={u} target=\"_blank\" {...props}>x</a>;\n"
    - "<><a href=\"/docs\" target=\"_blank\" /><a href={`/u/${id}`} target=\"_blank\" /><Link href={u} target=\"_blank\" /></>;\n"
    - "<><a href={u} target=\"_blank\" rel=\"NoReferrer\" /><a href={u} target=\"_blank\" rel=\"opener\" /></>;\n"
    - "<><a href={u} target=\"_blank\" rel={kind} /><a href={u} target=\"_blank\" rel={ad ? 'sponsored' : kind} /></>;\n"
  fixes:
    - ["<a\n  href={u}\n  target=\"_blank\"\n>x</a>;\n", "<a\n  href={u}\n  target=\"_blank\"\n  rel=\"noopener\"\n>x</a>;\n"]
    - ["<a href=\"https://a.test\" target={'_blank'} rel=\"nofollow\" />;\n", "<a href=\"https://a.test\" target={'_blank'} rel=\"nofollow noopener\" />;\n"]
    - ["<a rel=\"\" href={`${site}/a`} target=\"_blank\" />;\n", "<a rel=\"noopener\" href={`${site}/a`} target=\"_blank\" />;\n"]
SECURITY-NOOPENER-HTML:
  leaves:
    - "<a target=\"_blank\" v-if=\"n > 1\" :rel=\"kind\">x</a>\n"
    - "<a REL=\"opener\"\n   target=\"_blank\">x</a>\n"
    - "<a target=\"_blank\" {% if ad %}rel=\"sponsored\"{% endif %}>x</a>\n"
    - "<form target=\"_blank\"></form><a data-target=\"_blank\">x</a>\n"
    - "<!-- eslint-disable-next-line vue/no-template-target-blank-->\n<a target=\"_blank\">x</a>\n"
    - "<!-- eslint-disable -->\n\n<a target=\"_blank\">x</a>\n"
  fixes:
    - ["<a\n  target=\"_blank\"\n  href=\"/a\"\n>x</a>\n", "<a\n  target=\"_blank\"\n  rel=\"noopener\"\n  href=\"/a\"\n>x</a>\n"]
    - - "<!-- eslint-disable -->\n<!-- eslint-enable -->\n<a target=\"_blank\">x</a>\n"
      - "<!-- eslint-disable -->\n<!-- eslint-enable -->\n<a target=\"_blank\" rel=\"noopener\">x</a>\n"
SECURITY-CDN-HTTPS:
  leaves: ["<script src=\"http://intranet/app.js\"></script>;\n", "<svg xmlns=\"http://www.w3.org/2000/svg\" />;\n"]
  fixes:
    - ["<link href='http://cdn.jsdelivr.net/a.css' />;\n", "<link href='https://cdn.jsdelivr.net/a.css' />;\n"]
SECURITY-TLS-NODE:
  leaves:
    - "connect({ rejectUnauthorized: true, keepAlive: false });\n"
    - "if (flags.insecure) options.rejectUnauthorized = false;\n"
  suggests:
    - ["connect({ 'rejectUnauthorized': false, keepAlive: false });\n", "connect({ 'rejectUnauthorized': true, keepAlive: false });\n"]
    - ["options.rejectUnauthorized = false;\n", "options.rejectUnauthorized = true;\n"]
SECURITY-TLS-PYTHON:
  leaves:
    - "import jwt, requests\nrequests.get(jwt.decode(token, verify=False), stream=False, timeout=1)\n"
    - "import httpx\nhttpx.get(url, verify=False)  # nosec B501\n"
    - "import httpx\nhttpx.get(  # noqa: S501\n    url,\n    verify=False,\n)\nhttpx.get(\n    verify=False,\n)  # nosec\n"
  suggests:
    - ["from httpx import Client as C\nC(verify=False, http2=False)\n", "from httpx import Client as C\nC(verify=True, http2=False)\n"]
    - - "import requests\nwith requests.Session() as s:\n    s.get(url, verify=False)\n"
      - "import requests\nwith requests.Session() as s:\n    s.get(url, verify=True)\n"
    - ["self.session.post(url, verify=False)\n", "self.session.post(url, verify=True)\n"]
SECURITY-YAML-LOAD:
  leaves:
    - "import yaml\nyaml.load(text, Loader=Mine)\nyaml.load(text, yaml.BaseLoader)\nyaml.load(*args)\nyaml.add_constructor(a, b, yaml.Loader)\n"
    - "from ruamel.yaml import YAML\nyaml = YAML()\nyaml.load(text)\n"
    - "from ruamel import yaml\nyaml.load(text)\n"
    - "import yaml\nyaml.load(text, Loader=yaml.Loader)  # noqa: S506\n"
  suggests:
    - ["import yaml as y\ny.load_all(json.load(f))\n", "import yaml as y\ny.safe_load_all(json.load(f))\n"]
    - ["from yaml import load\nload(text)\n", "from yaml import safe_load\nsafe_load(text)\n"]
    - ["import yaml\nyaml.load(text, Loader=yaml.CLoader)\n", "import yaml\nyaml.load(text, Loader=yaml.CSafeLoader)\n"]
    - ["from yaml import Loader, load\nload(text, Loader=Loader)\n", "from yaml import SafeLoader, load\nload(text, Loader=SafeLoader)\n"]
    - ["import yaml\nclass Mine(yaml.FullLoader):\n    pass\n", "import yaml\nclass Mine(yaml.SafeLoader):\n    pass\n"]
SECURITY-HTTP-TIMEOUT:
  leaves:
    - "import requests\nrequests.get(url, **options)\nrequests.get(\n    url,\n    timeout=None,\n)\n"
    - "import requests\ndef find(requests):\n    return requests.get(key)\n"
    - "import requests\nrequests.get(url, timeout=1).json().get(key)\n"
  suggests:
    - - "import requests\nreply = requests.post(\n    url,\n    data=body,\n)\n"
      - "import requests\nreply = requests.post(\n    url,\n    data=body,\n    timeout=30,\n)\n"
    - ["from requests import head as probe\nprobe(link(timeout=1)).ok\n", "from requests import head as probe\nprobe(link(timeout=1), timeout=30).ok\n"]
