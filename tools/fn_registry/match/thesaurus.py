"""Words, programs and libraries that stand for the same thing. Hook path.

A word on the right also counts as the word on the left, so an exact match still counts for more.
"""

_GROUPS = """
delete: remove rm rmdir purge prune erase unlink drop wipe rmtree
delete: clean cleanup clear del destroy discard evict
copy: cp scp clone copyfile copytree xcopy
sync: rsync rclone mirror synchronize robocopy
move: mv rename
kill: taskkill pkill killall fuser terminate kick sigkill
stop: halt shutdown
start: launch spawn boot nohup
restart: reboot bounce relaunch reload redeploy
run: execute exec invoke
create: new generate mk provision
build: compile cmake gradle gradlew mvn gcc clang
deploy: publish ship rollout
check: verify validate ensure probe
find: search locate lookup
list: ls enumerate
show: display print
wait: sleep poll
retry: attempt backoff tries flaky reattempt
download: wget urlretrieve
upload: push
save: write persist store savefig
read: load
send: notify sendmail
convert: transform transcode
extract: unpack unzip
merge: concat concatenate combine join unite pdfunite together
split: partition
batch: chunk batched
compress: gzip gz zip zstd xz bzip gunzip zcat tgz
archive: tar tarball tarfile zipfile
backup: dump snapshot mysqldump mongodump
restore: recover mongorestore
encrypt: gpg cipher aes fernet enc
hash: checksum digest hexdigest hashlib shasum sha md sha1sum sha256sum sha512sum md5sum
duplicate: dupe dup dedupe dedup deduplicate uniq identical fdupes repeated
unique: distinct nunique
count: wc tally
sort: rank order
large: big biggest largest huge heavy heaviest bigger larger
size: du bytes kb mb gb kib mib
disk: df
old: stale mtime age older oldest outdated
expire: expiry expiration ttl enddate checkend
latest: newest recent
folder: dir directory directories
path: filepath pathname
config: configuration settings cfg conf ini
env: environment environ dotenv getenv
database: db
postgres: postgresql psql pg psycopg
mysql: mariadb
mongo: mongodb mongosh pymongo
sql: select
row: record
column: col
dict: dictionary mapping
string: str
number: num numeric int
kubernetes: k8s kubectl kube helm
docker: podman dockerfile
service: systemctl systemd daemon
log: journal journalctl journald logger
error: err fail failure exception
cron: crontab schedule
certificate: cert x509 crt pem certbot
tls: ssl
password: htpasswd bcrypt argon passwd passphrase pwd secret credential
auth: authentication authorization login bearer oauth
random: rand urandom randint shuf shuffle
http: https curl requests httpx urllib urlopen aiohttp axios
url: uri link href urlparse urljoin
port: lsof netstat ss nc ncat tcp socket listen
dns: dig nslookup resolve
ip: address ipv addr ipaddress
host: hostname domain
remote: ssh
email: mail smtp smtplib imap imaplib
message: msg
image: img picture photo jpg jpeg png webp magick imagemagick mogrify pil pillow cwebp vips
resize: scale downscale shrink thumbnail
video: mp4 mkv mov webm movie ffprobe
media: ffmpeg
audio: mp3 wav sound flac ogg sox aac
pdf: pdftotext pdftk qpdf pypdf pdfplumber fitz pymupdf pdftoppm ghostscript
excel: xlsx xls openpyxl spreadsheet workbook
yaml: yml yq
json: jq
markdown: pandoc
html: beautifulsoup bs4 soup lxml
xml: etree xmllint
regex: regexp
plot: chart graph matplotlib pyplot plt seaborn
histogram: hist distribution
mean: average avg
std: stdev stddev deviation
null: nan isna isnull missing
date: datetime strftime strptime day
time: timestamp epoch
timezone: tz zoneinfo pytz zone
duration: elapsed timedelta
timeout: deadline
memory: ram mem rss
process: pid ps pgrep proc
parallel: concurrent concurrency pool thread threadpool
cache: memoize memo lru
temporary: tmp temp tempfile mktemp mkstemp
permission: chmod chown perm
repository: repo
github: gh
python: py pip venv virtualenv
notebook: ipynb jupyter nbconvert nbformat
android: adb apk emulator
windows: wsl powershell wslpath mingw
screenshot: screencap
replace: substitute gsub
compare: diff difference difflib cmp
format: pretty humanize readable
currency: money price eur usd euro dollar
package: apt dpkg brew dependency
version: semver
connection: conn session
transaction: tx txn rollback
watch: inotifywait inotify fswatch watchexec watchdog monitor
lock: flock mutex lck lockfile exclusive
firewall: ufw iptables nftables nft firewalld
user: useradd adduser usermod account
ocr: tesseract ocrmypdf
symlink: readlink ln symbolic
decode: b64decode atob unquote unescape
encode: b64encode btoa urlencode
encoding: iconv charset utf latin chardet
newline: crlf lf eol dos2unix unix2dos
browser: chromium chrome playwright puppeteer selenium headless
benchmark: hyperfine bench timeit wrk latency
metadata: exif exiftool frontmatter
network: lan nmap ping arp subnet cidr
bucket: s3 gsutil boto gcs minio
queue: rabbitmq rabbitmqctl amqp sqs kafka
rotate: logrotate rotation
render: template jinja envsubst
similar: fuzzy levenshtein similarity closest
regression: polyfit linregress slope lstsq
percentile: quantile median
rolling: moving window sliding
group: groupby aggregate agg
truncate: shorten ellipsis trim
redact: mask scrub anonymize sanitize
sign: hmac signature
uuid: uuidgen guid
page: paginate pagination paginator
health: healthz healthcheck healthy ready readiness alive
color: colour rgb
undo: revert
lowercase: lower tolower casefold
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
