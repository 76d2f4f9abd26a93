"""Writes the SavedModel that the tests load, and what Python's TensorFlow computes with it.

Run it with TensorFlow 2.19, from any folder. It replaces reviews/ and outputs.tsv beside itself.
"""

import shutil
from pathlib import Path

import tensorflow as tf

FOLDER = Path(__file__).parent
WORDS = ["good", "bad", "très", "not", "辛い"]
TEXTS = ["Good good", "not bad", "très BAD", "", "辛い but good, and longer than a small string"]
EXTRAS = [[0.5, -1.0], [0.0, 0.25], [-2.0, 1.0], [1.0, 1.0], [0.125, 3.0]]
SIGNATURE = [
    tf.TensorSpec([None], tf.string, "text"),
    tf.TensorSpec([None, 2], tf.float32, "extras"),
]


class Reviews(tf.Module):
    """Scores a text and two numbers. It has variables to restore, and a table to initialise."""

    def __init__(self) -> None:
        super().__init__()
        ids = tf.lookup.KeyValueTensorInitializer(
            WORDS, tf.range(1, len(WORDS) + 1, dtype=tf.int64)
        )
        self.vocabulary = tf.lookup.StaticHashTable(ids, default_value=0)
        self.embedding = tf.Variable(tf.random.stateless_normal([len(WORDS) + 1, 2], seed=[1, 2]))
        self.weights = tf.Variable(tf.random.stateless_normal([4, 1], seed=[3, 4]))

    def serve(self, text: tf.Tensor, extras: tf.Tensor) -> dict[str, tf.Tensor]:
        ids = self.vocabulary.lookup(tf.strings.split(tf.strings.lower(text)))
        features = tf.concat(
            [tf.reduce_sum(tf.gather(self.embedding, ids), axis=1), extras], axis=1
        )
        score = tf.sigmoid(tf.matmul(features, self.weights))[:, 0]
        return {"score": score, "verdict": tf.strings.join([tf.where(score > 0.5, "+", "-"), text])}


def main() -> None:
    model = Reviews()
    saved = FOLDER / "reviews"
    shutil.rmtree(saved, ignore_errors=True)
    tf.saved_model.save(model, str(saved), tf.function(model.serve, input_signature=SIGNATURE))
    (saved / "assets").rmdir()

    loaded = tf.saved_model.load(str(saved))
    outputs = loaded.signatures["serving_default"](
        text=tf.constant(TEXTS), extras=tf.constant(EXTRAS)
    )
    rows = zip(TEXTS, EXTRAS, outputs["score"].numpy(), outputs["verdict"].numpy(), strict=True)
    lines = [
        f"{text}\t{a}\t{b}\t{score:.9g}\t{verdict.decode()}\n"
        for text, (a, b), score, verdict in rows
    ]
    (FOLDER / "outputs.tsv").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
