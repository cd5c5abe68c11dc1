"""What else a programmer may have called a thing. Only a search in words reads this.

`thesaurus` joins programs and libraries; this adds the everyday words of code. Model-written.
"""

from fn_registry.terms import stems, thesaurus

# The words of a line stand for each other. A word may be on several lines.
_GROUPS = """
get fetch retrieve obtain load read lookup
find search locate lookup discover detect resolve
detect recognize identify determine infer guess classify
pick choose select prefer resolve decide determine
create make build generate construct new produce compose
compute calculate derive work determine
estimate approximate approx guess heuristic
convert turn transform translate map cast coerce
parse read decode extract interpret deserialize unmarshal
serialize marshal encode dump stringify
extract pull get collect
collect gather accumulate aggregate list
format render display show print pretty humanize readable
render draw paint view
write save store persist record dump
remove delete drop strip discard clear erase purge prune omit
strip trim clean remove without
clean sanitize normalize scrub tidy safe fix repair
normalize canonical canonicalize standardize
wipe clear reset empty purge
truncate shorten cut clip cap ellipsis abbreviate short limit elide
add append insert push attach include
prepend prefix
replace substitute swap rewrite expand interpolate fill
update change modify edit set mutate patch alter
merge combine join concat union overlay
split break separate divide chunk tokenize partition
filter keep only exclude skip
ignore skip exclude omit
sort order rank arrange
group bucket bundle cluster batch
copy clone duplicate snapshot
duplicate dedupe dedup unique repeated distinct uniq
compare equal same identical match equivalent
differ diff difference change delta drift
check verify validate ensure assert test confirm valid
reject refuse forbid deny block guard prevent disallow
allow permit permission authorize access grant
contain include has inside within
exist present available already installed
missing absent lack gone
run execute exec invoke call launch spawn
start begin launch open init initialize setup
stop close end terminate kill shutdown disconnect finish
cancel abort interrupt
wait await block poll sleep until
retry attempt backoff again
send emit post dispatch publish transmit notify
receive accept handle incoming
silence suppress mute quiet disable
enable activate toggle
hide mask redact obscure conceal anonymize censor
escape quote encode
wrap fold reflow
pad align justify
scroll viewport offset
highlight colorize syntax
refresh reload refetch invalidate renew
restore recover revert rollback undo resume
migrate upgrade legacy
count number total tally many num
sum total
size length len bytes big large
average mean avg
maximum max largest highest most limit
minimum min smallest lowest least
first leading initial head start earliest
last trailing final tail end latest
latest newest recent last current
previous prev earlier prior old before
next following after
current active selected
default fallback
temporary temp tmp transient
empty blank whitespace
middle center centre
parent ancestor upward enclosing outer
child descendant nested inner sub
root top toplevel base
whole full entire complete all
several multiple many batch bulk
error err fail failure exception throw raise
warning warn
dangerous destructive risky risk unsafe danger
conflict clash collision collide overlap
stale outdated expired old obsolete
pending waiting open incomplete unfinished
done complete finished
folder directory dir
path filename filepath location
extension ext suffix
url link address uri href
host hostname domain server machine
repository repo checkout git
uncommitted dirty unstaged modified
hash checksum digest sha fingerprint
id identifier key uuid
name label title
heading header title headline banner
summary summarize description describe overview
text string str content
character char rune letter
word token
line row
list array slice vec sequence
dict map mapping object record dictionary
field attribute property prop key member attr
value val
type kind category
number integer int numeric float digit num
boolean bool flag true
setting config configuration option preference opts cfg
argument arg argv parameter param flag
environment env
variable var placeholder
command cmd cli
message msg
request req
response reply resp res result answer
context ctx
database db sql sqlite
transaction tx txn
statement query sql
index idx position
source src
destination dest dst target
package pkg module library lib
dependency dep depend
function func method callable callback
document doc
pattern regex regexp glob wildcard
separator delimiter sep
secret credential password token key sensitive
login auth authenticate signin logged
user account member person
owner uid belong
email mail
conversation chat session thread transcript
image picture img photo icon
color colour rgb theme
cursor caret
dialog modal popup overlay
terminal tty console
stdin input
stdout output
time timestamp date datetime when
duration elapsed interval long seconds
ago relative age since
unix epoch
timeout deadline
expire ttl expiry
price cost
percent percentage ratio fraction
status state
version semver release
cache memoize remember
lock mutex flock
atomic safely
compress zip gzip pack archive
platform os
language locale lang
mime mimetype media
newline eol crlf lf ending
indent indentation
process pid
alive running live
ast node syntax tree
qualified dotted fqn
download fetch pull
upload put send
reorder move rearrange
reveal show open expose
notify alert notification toast inbox
schedule queue enqueue defer
subscribe listen watch observe
link associate attach connect bind
unlink detach disconnect unbind
increment increase bump raise
decrement decrease reduce lower
resize scale shrink fit
reverse invert flip opposite
rename retitle
register enroll signup
require need must mandatory
record track log audit
translate localize translation
encrypt seal cipher
decrypt unseal decipher
decompress unzip gunzip inflate unpack
measure meter metric usage
favorite like star bookmark pin
visible shown hidden visibility
valid legal acceptable correct
invalid illegal bad malformed
unauthorized unauthenticated forbidden denied
admin superuser administrator privileged
public anonymous guest
local loopback localhost
external remote outside foreign
unused orphan dangling unreferenced
slug permalink handle
snippet excerpt preview
comment note remark annotation
tag label keyword
item entry element record
job task work
program binary executable tool
range interval span period window
bounds extent boundary
coordinate position location geo
speed velocity rate
quantity amount
quota limit capacity allowance
level severity priority
body payload content
schema shape structure
size dimension width height
song track audio
cover thumbnail poster artwork
organization team tenant group
device machine hardware
disk drive volume partition filesystem
"""


def of(stem: str) -> set[str]:
    """The stems of the words that may stand for this one."""
    found: set[str] = set()
    start = stem[:-1] if len(stem) > 3 else stem  # a stem may end otherwise than its word
    # Searched as text, which costs less than stemming both tables for each query.
    for line in _LINES:
        if f" {start}" in line:
            words = line.split()
            if any(stems.of_word(word) == stem for word in words if word.startswith(start)):
                found.update(map(stems.of_word, words))
    for word, meaning in thesaurus.MEANINGS.items():
        if meaning.startswith(start) and stems.of_word(meaning) == stem and word.isalpha():
            found.add(stems.of_word(word))
        elif word.startswith(start) and stems.of_word(word) == stem:
            found.add(stems.of_word(meaning))
    return found - {stem, ""}


_LINES = [f" {line}" for line in _GROUPS.split("\n")]
