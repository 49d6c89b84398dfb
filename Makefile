word_search: Cargo.toml Cargo.lock $(shell find src puzzles/themes -type f)
	cargo build --release --locked --target-dir target
	cp target/release/word_search $@

test:
	cargo test

clean:
	cargo clean
	rm -f word_search

.PHONY: test clean
