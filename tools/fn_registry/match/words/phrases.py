"""How people say a common job, and what code calls it. Model-written."""

from __future__ import annotations

from fn_registry.terms import stems, tokeniser

# A phrase on the left may be met by any wording on the right, all of whose words must be there.
_TABLE = """
how long ago, time ago, time since, minutes ago, hours ago, days ago: relative, ago, age, since
how long ago, time ago, relative time, relative date: distance now, humanize, pretty date, ago
how old: age, since, stale
how long: duration, elapsed, length
how many, number of, amount of: count, total, num
how much, how big, how large: size, amount, total
how far: distance
how often: frequency, interval, rate
how similar, how close, how alike: similarity, distance, score
hours minutes, minutes seconds, hh mm, mm ss: duration, clock, format time
yyyy mm, mm dd, iso 8601, rfc 3339: iso, format date, date string, date key
time zone, utc offset: timezone, tz
unix time, since epoch: timestamp, epoch, unix
current time, current date, right now: now, today
start of day, beginning of day: midnight, start day
too long, too slow, give up after, time limit, time out: timeout, deadline
out of date, too old, no longer valid, no longer fresh: stale, expired, outdated
up to date: fresh, current, latest, synced
most recent, last used: latest, newest, last
try again, tried again, several attempts, keep trying: retry, backoff
wait for while, wait seconds, wait milliseconds, pause for: sleep, delay
too often, at most once, too many requests, rate limit: throttle, debounce, ratelimit, cooldown
stops typing, delay call, wait until quiet: debounce
at same time, in parallel: concurrent, parallel, pool
in background: async, spawn, detach, daemon
every few, at intervals, on schedule: periodic, interval, poll, ticker, cron
is installed, are installed, program installed, tool installed: look path, which, available
is installed, command installed, binary installed, on path: command exists, has command, executable
is installed, program exists, executable exists: binary exists, need cmd, require command, have cmd
program, external tool: command, binary, executable, cmd
shell out, run program, shell command, external command: exec, spawn, subprocess, run command
still running, is running: alive, process exists, active
exit code, exit status, return code: returncode, exit code, exit status
command line: cli, argv, args, flag
environment variable, env var: env, getenv, environ
operating system: os, platform, goos
home folder, home directory, tilde: home, expanduser, expand path
working directory, current directory, current folder: cwd, getwd, pwd, workdir
standard output: stdout
standard input: stdin
standard error, error output: stderr
file manager, file browser: explorer, finder, reveal
make folder, create folder, create directory, make directory: mkdir, ensure dir, makedirs
if missing, if needed, if necessary, not exist yet, unless exists, make sure: ensure, missing
not exist, doesn exist, no such, is missing: not found, missing, enoent, absent
already there, is there, is present: exists, has, contains
all files, every file, files recursively, go through folder: walk, glob, scan, list files
file name, last part of path: basename, filename
file type, content type, media type: mime, mimetype, extension
file size, human readable size, kb mb, mb gb: format bytes, format size, human size, byte size
human readable, user friendly, human friendly, nicely, for display: format, pretty, humanize
path traversal, outside root, escapes root, stays inside: safe path, within, safe join, subpath
avoid overwriting, name taken, not taken, not clash: unique, available, dedupe
symbolic link: symlink, readlink
to disk, to file: save, write, persist
from disk, from file: load, read
connect to, connection to: open, dial, client, connect, conn
connect db, connect database, database connection, db connection: open db, get db, init db, new db
connect db, connect database, database connection, db connection: engine, data source, open database
connection string, database url: dsn, conn string, db url
insert or update, create or update, add or replace, add or update, update or insert: upsert
upsert: create update, insert update, conflict
find or create, get or create, create if missing: ensure, get create, find create
where clause, sql filter: condition, where, predicate
look up: get, find, lookup, resolve, fetch
at once, in one go, in bulk: bulk, batch, many, all
one page of, page by page, page number, next page: paginate, pagination, offset, cursor
log in, logged in, sign in, signed in: login, signin, auth, authenticated
log out, logged out, sign out: logout, signout
sign up, create account: register, signup, create user
logged in user, signed in user, current user: current user, get user, auth user, whoami
is allowed, allowed to, has access, may access, has permission: can, permission, authorize, access
json web token: jwt
jwt: token, claims
single use, one time: otp, nonce, one time, once
two factor, second factor: mfa, totp, otp
single sign on: sso, oidc, oauth, saml
api key, access token, auth header: token, bearer, api key, authorization
random string, random id, unique id, random token: uuid, nanoid, generate id, random, generate token
constant time, timing safe: secure compare, safe equal, compare digest
profile picture, profile photo, profile image, user picture: avatar, gravatar
preview image, small image, smaller image, cover image: thumbnail, thumb, poster
scale down, scale image, shrink image, fit within: resize, downscale, thumbnail, fit
width height: size, dimensions
bounding box: bounds, bbox, extent
latitude longitude, lat lng, lat lon: coordinates, coords, position, geo, location
great circle, distance coordinates: haversine
query string, url parameters, query parameters: query, search params, urlencode, params
web address, web link: url, href
base url, site address: origin, host, base url
ip address: ip, addr, host
client ip, caller ip, real ip: remote addr, forwarded, client ip
private address, private network, internal address, local network: private ip, loopback, ssrf
free port, unused port, open port: available port, find port, free port
is reachable, is up, is online, responds: ping, health, probe, reachable, alive
http request, call api, api call: fetch, request, http
status code: status
401: unauthorized, unauthenticated
403: forbidden
404: not found
429: rate limit, throttle
first letter, upper case first, uppercase first: capitalize, ucfirst, title case, initial
first letters: initials, acronym
upper case, all caps: upper, uppercase
lower case: lower, lowercase
ignoring case, ignore case, case insensitive, regardless of case: fold, lower, insensitive
url friendly, url safe name, url safe string, dashes title: slug, slugify, kebab
safe file name, safe filename, invalid characters, illegal characters: sanitize, safe name, clean
special characters: escape, sanitize, quote
cut off, cut short, too long text, maximum length, max length, three dots: truncate, ellipsis, clip
plain text, html tags, without markup: strip html, strip tags, html text, plain
color codes, colour codes, escape codes, escape sequences, terminal colors: ansi
white space, extra spaces, blank space: whitespace, trim, squish, collapse
line breaks, line endings, new lines: newline, crlf, eol
leading zeros, fixed width: pad, zfill
singular plural, plural form: pluralize, plural
thousands separator, commas thousands, thousands: format number, comma, locale string, humanize
decimal places, significant digits: round, fixed, precision
comma separated: csv, split, join, list
fill in, filled in: substitute, interpolate, replace, render, expand, populate
starts with, begins with: prefix, startswith
ends with: suffix, endswith
regular expression: regex, regexp, pattern
edit distance, did you mean, closest match: levenshtein, fuzzy, suggest, similar
front matter, yaml header: frontmatter
table of contents: toc, outline, headings
class names, css classes: cn, clsx, classnames, class
to string, as string, as text, into string: format, stringify, serialize, encode, str
from string, string to, string into, text into: parse, decode
to number, as number, into number, to integer: parse int, parse float, atoi, number, int, float
true or false, yes or no, truthy: bool, boolean, confirm
ask user, are you sure: confirm, prompt
api representation, api form, api response: dto, serialize, resource, response
remove duplicates, without duplicates, no duplicates, drop duplicates: unique, dedupe, uniq, dedup
exist twice, more than once, appears twice: duplicate, repeated
into batches, into groups of, into pieces, equal parts: chunk, batch, partition
in common, in both: intersect, intersection, overlap, shared
what changed, what differs: diff, changes, delta
are same, is same, same as: equal, equals, match, same
deep copy: clone, deepcopy
random order: shuffle
between min max, within range, keep within, within bounds, limit to range: clamp, bound, range
at least: min, minimum, greater equal, gte
at most: max, maximum, limit, cap
newer than, older than, newer version: compare, newer, greater, semver
add up, sum up: sum, total
position of, position in: index, offset
change order, drag and drop, reorder: move, reorder, sort, position
first non empty, fall back: fallback, default, coalesce, first
is empty, is blank, nothing in: empty, blank
key value: pair, map, entry, kv
dotted path, nested key, nested value: get path, dig, deep get
well formed, looks like, is correct: valid, validate, is valid
show or hide, on or off, enable or disable, open or close, play or pause, add or remove: toggle
like or unlike, star or unstar, pin or unpin: toggle, favorite
turn on, switch on: enable, activate
turn off, switch off: disable, deactivate, mute
sound off: mute
get rid of, throw away, take out: remove, delete, discard, strip
clean up, tear down: cleanup, teardown, dispose, prune
set up: setup, init, configure
shut down, hang up: shutdown, close, stop, disconnect
roll back: rollback, revert, undo
work out, figure out, find out: determine, compute, detect, resolve, infer
keep track, keep record: track, record
fail unless, throw unless, raise unless, fail if, throw if, raise if: require, assert, ensure, must
error message, error text, error to string: format error, error message, describe error
stack trace: traceback, stack, backtrace
pop up, popup message, brief message: toast, snackbar, notify, alert
dark mode, light mode, color scheme: theme, dark
right click: context menu
keyboard shortcut, key combination, key press: hotkey, shortcut, keybinding, keydown
small screen, on phone: mobile, breakpoint
can be seen, into view, on screen: visible, viewport
save as file, save in browser: download
progress bar, loading indicator: progress, spinner
translated text, user language, in language: translate, locale, i18n, localize
pull request, merge request: pr, mr
uncommitted changes, unstaged changes, local changes: dirty, work tree, status, diff
top level, project root, repository root, repo root: root, toplevel
read only: readonly, ro
"""

_ARTICLES = frozenset(("a", "an", "the", "s", "t"))  # the last two follow an apostrophe
_MAX_BETWEEN = 2  # other words within a phrase: `is the docker program installed`
_START = 3  # the letters that a word mostly has in common with its stem

Wording = frozenset[str]


def wordings(text: str) -> dict[str, set[Wording]]:
    """For each stem in a known phrase, the sets of stems that may stand for that phrase."""
    words = [word for word in tokeniser.split(text) if word not in _ARTICLES]
    said = list(map(tokeniser.stem, words))
    starts = {word[:_START] for word in words + said}
    found: dict[str, set[Wording]] = {}
    for line in _TABLE.strip().split("\n"):
        phrases, _, names = line.partition(": ")
        for phrase in phrases.split(", "):
            if phrase[:_START].partition(" ")[0] in starts and _says(said, phrase):
                others = {frozenset(stems.in_order(name)) for name in names.split(", ")}
                for stem in stems.in_order(phrase):
                    found.setdefault(stem, set()).update(filter(None, others))
    return found


def has(word: str) -> bool:
    return any(f" {word}{end}" in _TABLE for end in " ,:\n")


def _says(said: list[str], phrase: str) -> bool:
    """Its words in their order. Those of grammar alone are too common to be told apart from it."""
    first, *rest = map(tokeniser.stem, phrase.split())
    between = _MAX_BETWEEN if len(stems.in_order(phrase)) > 1 else 0
    for start in (place + 1 for place, word in enumerate(said) if word == first):
        following = iter(said[start : start + len(rest) + between])
        if all(word in following for word in rest):
            return True
    return False
