import pytest

from fn_registry.reports.masking import Masker

# In pieces, so that no scanner takes this file for a leak.
PREFIXED = ("gh" + "p_", "sk" + "-ant-", "xo" + "xb-", "gl" + "pat-")


@pytest.mark.parametrize(
    "text",
    [
        "mysql -u me -p{} shop",
        "mysqldump -p'{}' shop",
        "PGPASSWORD={} psql shop",
        "export STRIPE_API_KEY='{}'",
        'DB_PASS="{}" ./migrate',
        "psql postgres://me:{}@db/shop",
        "tool --token {} run",
        "tool --client-secret={} run",
        "tool --api-key '{}' run",
        "curl -H 'Authorization: Bearer {}' host",
        'curl -H "authorization: {}" host',
        "curl -H 'X-Api-Key: {}' host",
        "curl -H 'Cookie: {}' host",
        "curl -su me:{} host",
        "curl 'host/a?key={}&b=1'",
        """curl -d '{{"user": "me", "password": "{}"}}' host""",
        'curl -d "{{\\"token\\":\\"{}\\"}}" host',
        "sshpass -p {} ssh host",
        "docker login -u me -p {} registry",
        "redis-cli -h cache -a {} ping",
        "echo {} | docker login --password-stdin",
        "aws configure set aws_secret_access_key {}",
        "gh secret set DEPLOY --body {}",
        "kubectl create secret generic db --from-literal=url={}",
        "psql -c \"ALTER USER me PASSWORD '{}'\"",
        "openssl enc -pass pass:{} -in a",
        "python -c 'connect(password=\"{}\")'",
        "api_key = '{}'",
        "os.environ['MY_TOKEN'] = '{}'",
        "db:\n  password: {}\n  port: 1",
    ],
)
def test_a_value_is_known_by_what_stands_before_it(text):
    assert Masker()(text.format("canary")).replace("pass:", "") == text.format("[masked]").replace(
        "pass:", ""
    )


@pytest.mark.parametrize(
    "secret",
    [
        *(f"{prefix}canarycanarycanary" for prefix in PREFIXED),
        "AK" + "IACANARYCANARY0000",
        "ey" + "Jcanarycanary.canary.canary",
        "q7Xk2Lm9Pz4Rt8Vw1Yb6Nc3D",
        "q7Xk2Lm9Pz4Rt/8Vw1Yb6/Nc3DxT5hJ0",
        "0123456789abcdef" * 2,
    ],
)
def test_a_value_is_known_by_its_form(secret):
    assert Masker()(f"tool send {secret} now") == "tool send [masked] now"


def test_a_private_key():
    text = "echo '-----BEGIN PRIVATE" + " KEY-----\ncanarycanary\ncanarycanary\n-----END' > key"
    assert "canary" not in Masker()(text)


@pytest.mark.parametrize(
    "text",
    [
        'curl -H "Authorization: Bearer $TOKEN" host',
        'PGPASSWORD="$(pass show db)" psql -p 5432',
        "mkdir -p build && ssh -p 22 host",
        "git show " + "0123456789abcdef0123" * 2,
        "go test -run TestPostCommit_ActiveSession2_SetsPendingCheckpointID ./...",
        "sorted(rows, key=len); token = read_token(); passed = 0",
        "gh pr list --author me --json author",
        "docker login --password-stdin registry",
    ],
)
def test_what_is_no_secret_stays(text):
    assert Masker()(text) == text


def test_a_secret_seen_once_is_hidden_everywhere():
    mask = Masker()
    mask.learn("export DB_PASSWORD=hunter22")
    mask.learn("PGPASSWORD=postgres psql")
    assert mask("shopctl enter hunter22 postgres") == "shopctl enter [masked] postgres"
