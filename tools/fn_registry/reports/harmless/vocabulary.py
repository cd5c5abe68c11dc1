"""Words that any project's commands have. The lists are model-written, from programs' manuals.

Favourite default passwords and user names, such as `admin` and `root`, are left out on purpose.
"""

import builtins
import keyword
import re
from functools import cache

from fn_registry.authoring import verbs
from fn_registry.shell import launchers, programs, tools

_SHELL = """
alias bash_source bin columns dev dirname eof errexit etc home ifs include lang lc_all lib local ls
nounset null oldpwd opt path pipefail pipestatus proc pwd random seconds share sigint sigkill
sigterm srv stderr stdin stdout sys term tmp tmpdir tty tz urandom usr var
fssl fsl ssfl avzp avzh xzvf czvf xvzf cvzf tulpn tlnp ltnp nvp maxdepth mindepth mtime iname
print0 newer
"""
_FILES = """
app apps assets backups bak cfg cjs cmd com components conf cpp css csv dist doc docs dockerfile
examples fixtures gif gz html ini internal jar java jpeg jpg js json jsonl jsx license makefile md
migrations mjs mov mp3 mp4 net node_modules org packages pdf pem pkg png py rb readme rs scripts sh
spec sql src static svg tar tests tgz toml ts tsv tsx txt vendor venv wav web webp xml yaml yml
aac h264 libmp3lame libx264 libx265 yuv420p
"""
_WEB = """
0.0.0.0 127.0.0.1 accept-encoding api application auth authorization basic bearer cache-control
charset content-length content-type content_type cookie example form-data ftp github gitlab graphql
grpc gzip header headers health healthz host http http_code http_proxy https invalid localhost
markdown metrics mongodb multipart no-cache octet-stream options plain port postgresql ready redis
size_download ssl tcp time_total tls udp uri url url_effective user-agent utf utf-8 utf8 v1 v2 v3
www x-api-key x-www-form-urlencoded postgres
3306 5173 5432 6379 8080 8443 27017
"""
_SERVICES = """
actions annotations artifacts assignees author base body branch branches check-runs checks comment
comments commits conclusion configmap containers contents context cursor databaseId deployment
deployments draft edges endCursor events hasNextPage headRefName headRefOid html_url images
in_reply_to in_reply_to_id ingress isOutdated isResolved issue issues job jobs jsonpath labels logs
main mergeable metadata milestone mutation namespace nodes origin original_line owner page pageInfo
per_page pod pods pullRequest pulls ref refs releases replies repo repos repository
requested_reviewers resolveReviewThread reviewDecision reviewThreads reviewers reviews runs service
services sha statusCheckRollup steps svc tags thread threadId threads upstream wide workflow
workflows created_at updated_at createdAt updatedAt nameWithOwner baseRefName
"""
_SQL = """
alter asc avg begin between cascade coalesce column columns constraint database databases desc
distinct exists foreign having identified inner interval left like offset outer pragma primary
references returning right role row rows schema table tables union unique using vacuum values
"""
_CODE = """
argv array ascii_downcase async await boolean buffer catch console const contains dumps empty
endswith entries environ exports false first floor forEach from_entries fromjson fs func function
getenv group_by gsub includes indexOf keys last length let loads math max_by min_by module nan new
nil parseInt promise readFileSync require scale sort_by startswith string stringify substr this
throw toFixed toString to_entries tojson tonumber tostring true typeof undefined unique_by
with_entries writeFileSync
"""
_ENGLISH = """
a about account accounts action active address after again age all already also an and any app are
area arg args argument ask at attempt available backend bad be been before being body both bucket
but by bytes call calls can cannot case category cert certificate changed changes channel check
child children class client closed cluster code color command common completed config connection
container content context could counts created credentials current custom customer customers daily
data date day days db debug default delay deleted dependencies depth description dest destination
details device did dir directory do does domain done down driver dry duration each elapsed email
enabled end engine entry env environment error errors event every expected fail failed failure fast
feature field fields file filename files final finished flag flags folder for force found from
frontend full global got group groups had handler have height here high hook hooks hour hours how id
ids if in index info input instance interface into it item items its just keep key kind label
language large later latest level line lines lock long low manual matches member members memory
message messages method min minute minutes missing mode model models more must name names next no
none not note nothing now number object of off ok old on once one only option or orders other out
output over owner package params parent part pass passed password payload payment payments pending
per platform please plugin plugins point poke policy pool prefix previous price primary priority
private process prod product production products profile progress project protocol provider public
queue quiet ran range rate reason records region registry remaining remote report request requests
resource resources response result results retries rule rules running said same sample say scope
script second secret section selector sent server session settings short should simple since site
size skipped slow source space specific stack staging started starting state stats status step still
stopped store subject success suffix suite summary system target task tasks team tell template
tenant text than that the their then there these three time timed timeout times timestamp title to
token too tool tools topic total try trying two type unit unknown until up updated upload usage use
user username users value verbose version view volume waiting warning warnings was were what when
where which while width will with within without worker workers workspace would wrong yes yet you
zone
"""
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ed|ing|e?s)$")


def has(word: str) -> bool:
    word = word.lower()
    stem = _ENDING.sub("", word)
    return not _words().isdisjoint((word, stem, *([f"{stem}e"] if stem != word else ())))


@cache
def _words() -> frozenset[str]:
    lists = (_SHELL, _FILES, _WEB, _SERVICES, _SQL, _CODE, _ENGLISH)
    tables = (
        *(programs.PROGRAMS | programs.LOOKING | programs.FILTERS | programs.INTERPRETERS),
        *(f"{name} {words}" for name, words in programs.SUBCOMMANDS.items()),
        *launchers.WRAPPERS,
        *launchers.LAUNCHERS,
        *tools.ON_PATHS,
        *tools.ON_OTHERS,
        *tools.FLAGS.values(),
        *keyword.kwlist,
        *(name for name in dir(builtins) if name.isalpha()),
        *verbs.VERBS,
    )
    return frozenset(re.findall(r"\w[\w.-]*", " ".join((*lists, *tables)).lower()))
