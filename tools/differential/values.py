"""Values that lie on or near the edge of some rule."""

from __future__ import annotations

from tree import Json

INTEGERS = [
    *(-(2**31) - 1, -1, 0, 1, 2, 3, 5, 30, 31, 100, 101, 255, 256, 511, 512, 599, 600, 1800, 1801, 3600, 3601),
    *(10_001, 30_080, 65_535, 65_536, 86_400, 86_401, 100_001, 10**9, 10**9 + 1, 2**31 - 1, 2**31, 2**32 + 1, 2**63),
]
LENGTHS = [15, 16, 52, 53, 62, 63, 64, 128, 129, 253, 254, 257, 1025, 4097]
QUANTITIES: list[Json] = [
    0,
    1,
    -1,
    0.5,
    1000,
    *"0 1 -1 1m 1500m 0.1m 1Ki 3Mi 1Gi 64Gi 1G 1e3 1E +1 1. .5 1MB 1gi 1n".split(),
]
COUNTS_AND_PORTS: list[Json] = [0, 1, -1, 80, 65_536, *"0% 1% 100% 101% -1% 1.5% % 80 http Http a--b".split()]
WRONG_TYPES: list[Json] = [
    None,
    None,
    "",
    "text",
    "1",
    "true",
    0,
    7,
    1.5,
    True,
    False,
    [],
    {},
    ["a"],
    [None],
    [{}],
    {"a": "b"},
]

NAMES = (
    "a A 7 0 -a a- a.b a..b .a a. a_b _ a:b a/b a/b/c /a a/ . .. ..a * *.a.b a*b a%b a=b é None default "
    "system-a kubernetes"
)
PATHS = "/ /a/b /a/../b ../a a/.. ./a // /a//b /a/./b /a%2fb C:\\a"
ADDRESSES = (
    "192.0.2.1 192.0.2.256 192.000.2.1 0.0.0.0 127.0.0.1 224.0.0.1 2001:db8::1 2001:DB8::1 "
    "::ffff:192.0.2.1 :: fe80::1%a 192.0.2.0/24 192.0.2.1/24 192.0.2.0/33 2001:db8::/64 example.com "
    "example.com. example.com:80"
)
OTHERS = (
    "example.com/a Example.com/a kubernetes.io/a k8s.io/a requests.example.com/a https://example.com "
    "http://example.com https://a@example.com/?b#c v1 apps/v1 {} [] null aGVsbG8= runtime/default "
    "localhost/ unconfined metadata.name status.podIP"
)
STRINGS = ["", "", " ", "a b", "a ", " a", "a\n", *" ".join([NAMES, PATHS, ADDRESSES, OTHERS]).split()]
KEYS = [
    *("", "a b"),
    *NAMES.split(),
    *"example.com/a Example.com/a kubernetes.io/a requests.example.com/a cpu memory storage pods gpu".split(),
    *"ephemeral-storage hugepages-2Mi hugepages-1Gi hugepages-x requests.cpu job-name controller-uid".split(),
]
