"""Reads the cache that PythonHub.java filled, and fills another from the same hub."""

import os
import sys
from pathlib import Path

FILES = "config.json", "model.safetensors"


def main(endpoint: str, model: str) -> None:
    # The library reads these as it is imported. Its only server is the test's own.
    for name in [name for name in os.environ if name.startswith(("HF_", "HUGGING", "TRANSFORM"))]:
        del os.environ[name]
    os.environ.update(
        HF_HOME="python",
        HF_ENDPOINT=endpoint,
        HF_TOKEN="open",
        HF_HUB_DISABLE_TELEMETRY="1",
        no_proxy="127.0.0.1,127.0.0.2",
    )
    from huggingface_hub import hf_hub_download, scan_cache_dir

    for file in FILES:
        found = hf_hub_download(model, file, cache_dir="java/hub", local_files_only=True)
        print("Python finds", Path(found).read_text())
        hf_hub_download(model, file)
    cache = scan_cache_dir("java/hub")
    print("its scan has", [(each.repo_id, each.nb_files) for each in cache.repos], cache.warnings)


if __name__ == "__main__":
    main(*sys.argv[1:])
