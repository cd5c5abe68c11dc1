"""Words, programs and libraries that stand for the same thing. Hook path.

A word on the right also counts as the word on the left, so an exact match still counts for more.
"""

_GROUPS = """
accent: diacritic unicodedata nfkd unidecode
android: adb apk emulator
archive: tar tarball tarfile zipfile
array: numpy np ndarray
audio: mp3 wav sound flac ogg sox aac soxi libmp3lame loudnorm m4a opus
auth: authentication authorization login bearer oauth
author: contributor shortlog committer
background: detach disown setsid
backup: dump snapshot mysqldump mongodump
batch: chunk batched
benchmark: hyperfine bench timeit wrk latency
boolean: truthy
branch: trunk
browser: chromium chrome playwright puppeteer selenium headless
bucket: s3 gsutil boto gcs minio
build: compile cmake gradle gradlew mvn gcc clang
cache: memoize memo lru
calendar: ics ical icalendar vevent
certificate: cert x509 crt pem certbot acme letsencrypt mkcert csr
check: verify validate probe
clipboard: pbcopy pbpaste xclip xsel clip
color: colour rgb
column: col
compare: diff difference difflib cmp
compress: gzip gz zip zstd xz bzip gunzip zcat tgz shrink optimize minify
config: configuration settings cfg conf ini
configmap: cm
confirm: prompt sure
connection: conn
convert: transform transcode
copy: cp scp clone copyfile copytree xcopy
count: wc tally
cpu: nproc uptime loadavg
create: new generate mk provision
cron: crontab schedule
csv: tsv csvkit mlr dictreader dictwriter
currency: money price eur usd euro dollar
cycle: circular
database: db createdb dropdb
dataframe: pandas pd polars
date: datetime strftime strptime day
decode: b64decode atob unquote unescape
delete: remove rm rmdir purge prune erase unlink drop wipe rmtree clean cleanup clear del destroy
delete: discard evict
depend: dependency require requirement prerequisite
deploy: publish ship rollout twine
dict: dictionary mapping
disk: df smartctl lsblk drive
dns: dig nslookup
docker: podman dockerfile
download: wget urlretrieve
duplicate: dupe dup dedupe dedup deduplicate uniq fdupes repeated identical
duration: elapsed timedelta
elasticsearch: opensearch elasticdump
email: mail smtp smtplib imap imaplib
encode: b64encode btoa urlencode
encoding: iconv charset utf latin chardet
encrypt: gpg cipher aes fernet enc
env: environment environ dotenv getenv
equal: equality
error: err fail failure exception
escape: quote
excel: xlsx xls openpyxl spreadsheet workbook
expire: expiry expiration ttl enddate checkend renew renewal
extension: ext suffix splitext
extract: unpack unzip
feed: rss atom feedparser
find: search lookup
firewall: ufw iptables nftables nft firewalld
flatten: flat
folder: dir directory directories
format: pretty humanize readable
github: gh
group: groupby aggregate agg
hash: checksum digest hexdigest hashlib shasum sha sha1sum sha256sum sha512sum md5sum md5 sha1
hash: sha256 sha512 blake2b crc32
health: healthz healthcheck healthy ready readiness alive
histogram: hist distribution
host: hostname domain
html: beautifulsoup bs4 soup lxml
http: https curl requests httpx urllib urlopen aiohttp axios
image: img picture photo jpg jpeg png webp magick imagemagick mogrify pil pillow cwebp vips gif svg
image: heic ico favicon cv2 opencv imread optipng pngquant
ip: address ipv addr ipaddress
json: jq
kafka: rpk kcat redpanda
kill: taskkill pkill killall fuser terminate kick sigkill
kubernetes: k8s kubectl kube helm
large: big biggest largest huge heavy heaviest bigger larger hog
latest: newest recent
limit: throttle ratelimit clamp cap
list: ls enumerate
loan: mortgage amortization installment instalment
loc: cloc tokei scc sloc
lock: flock mutex lck lockfile exclusive
log: journal journalctl journald logger
lowercase: lower tolower casefold
markdown: pandoc md gfm cmark commonmark
mean: average avg
media: ffmpeg
memory: ram mem oom swap
merge: concat concatenate combine join unite pdfunite together
message: msg
metadata: exif exiftool frontmatter
metric: precision recall f1 accuracy
mongo: mongodb mongosh pymongo
month: monthly
mount: sshfs umount fstab
mysql: mariadb
namespace: ns
nested: deep recursive recurse
network: lan nmap ping arp subnet cidr
newline: crlf lf eol dos2unix unix2dos
normalize: minmax standardize zscore
notebook: ipynb jupyter nbconvert nbformat
null: nan isna isnull missing
number: num numeric int
ocr: tesseract ocrmypdf
old: stale mtime age older oldest outdated
otp: totp pyotp oathtool mfa
package: apt dpkg brew
packet: tcpdump tshark pcap pcapng wireshark
page: paginate pagination paginator
parallel: concurrent concurrency pool thread threadpool
password: htpasswd bcrypt argon passwd passphrase credential hashpw pbkdf2 scrypt pw
path: filepath pathname
pdf: pdftotext pdftk qpdf pypdf pdfplumber fitz pymupdf pdftoppm ghostscript pdfinfo pdfseparate
pdf: pdfjam weasyprint wkhtmltopdf reportlab gs
percentile: quantile median
permission: chmod chown perm
plot: chart matplotlib pyplot plt seaborn
pod: po
port: lsof netstat ss nc ncat tcp socket listen
postgres: postgresql psql pg psycopg
process: pid ps pgrep proc
prometheus: promtool promql alertmanager
python: py pip venv virtualenv pypi testpypi wheel sdist pyproject
qr: qrcode qrencode segno
queue: rabbitmq rabbitmqctl amqp sqs kafka topic
random: rand urandom randint shuf shuffle
read: load
redact: mask scrub anonymize sanitize
redirect: hop
regex: regexp
regression: polyfit linregress slope lstsq
remote: ssh
rename: mv move
render: template jinja envsubst
replace: substitute gsub sub replaceall
repository: repo
resize: scale downscale thumbnail
restart: reboot bounce relaunch reload redeploy
restore: recover mongorestore
retry: attempt backoff tries flaky reattempt
rolling: moving window sliding
root: toplevel
rotate: logrotate rotation
row: record
run: execute exec invoke
sample: reservoir choices
save: write persist store savefig
screenshot: screencap
secret: gitleaks trufflehog leak
send: notify sendmail
serve: uvicorn gunicorn
service: systemctl systemd daemon
show: display print
sign: hmac signature
similar: fuzzy levenshtein similarity closest
size: du bytes kb mb gb kib mib
sort: rank order toposort topological graphlib
split: partition holdout
sql: select
squash: fixup autosquash
start: launch spawn boot nohup
std: stdev stddev deviation
stop: halt shutdown
string: str
symlink: readlink ln symbolic
sync: rsync rclone mirror synchronize robocopy
temporary: tmp temp tempfile mktemp mkstemp
terminal: tmux tty
terraform: tofu tf tfstate
time: timestamp epoch stopwatch perf monotonic
timeout: deadline abort abortsignal abortcontroller
timezone: tz zoneinfo pytz zone
tls: ssl
token: jwt jwks
transaction: tx txn rollback
truncate: shorten ellipsis trim
tunnel: forward bastion
undo: revert uncommit
unique: distinct nunique
upload: push
url: uri link href urlparse urljoin
user: useradd adduser usermod account createuser role sudoers
uuid: uuidgen guid
version: semver bump
video: mp4 mkv webm movie ffprobe h264 libx264 libx265 hevc
vulnerability: trivy grype snyk cve audit
wait: sleep poll
watch: inotifywait inotify fswatch watchexec watchdog monitor entr nodemon chokidar reflex
week: weekly isocalendar
windows: wsl powershell wslpath mingw
workday: busday weekday business holiday
xml: etree xmllint xmltodict elementtree
yaml: yml yq
year: annual annualize yearly
"""

MEANINGS = {
    word: meaning
    for meaning, _, group in (line.partition(":") for line in _GROUPS.split("\n"))
    for word in group.split()
}

# What a function does to its object. Sharing one tells a job from others with the same tools.
VERBS = """
add archive backup build check compare compress convert copy count create decode decrypt delete
deploy download encode encrypt extract find install kill list merge move parse read replace resize
restart restore retry save send show sort split start stop sync update upload wait
"""
