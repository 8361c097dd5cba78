import httpx
import pytest

from seamline.tools.gate.receiver import PrivateReceiver


@pytest.mark.parametrize(
    ("path", "media_type", "lost"),
    [
        ("/v1/traces", "application/json", True),
        ("/v1/traces", "text/plain", True),
        ("/v1/logs", "application/json", True),
        ("/v1/metrics", "application/json", False),
    ],
)
def test_a_refusal_is_a_loss_unless_it_is_of_metrics(path, media_type, lost):
    with PrivateReceiver() as receiver:
        answer = httpx.post(receiver.url + path, content=b"{", headers={"content-type": media_type})
    assert answer.is_client_error
    assert (receiver.lost_spans(), receiver.problem() is not None) == (lost, lost)
