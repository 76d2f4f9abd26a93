#include <atomic>

#include "api.hpp"

static std::atomic<int> codecs, stores, cursors;
int liveCodecs() { return codecs; }
int openStores() { return stores; }
int openCursors() { return cursors; }

Codec::Codec(int rate) : rate_(1, rate) { ++codecs; }
Codec::~Codec() { --codecs; }
int Codec::rate() const { return rate_.at(0); }

Player::Player() : codec_(nullptr) {}
Player::Player(const Codec& codec) : codec_(&codec) {}
void Player::use(Codec* codec) { codec_ = codec; }
void Player::setCodec(const Codec& codec) { codec_ = &codec; }
int Player::rate() const { return codec_->rate(); }
void player_set_codec(Player* player, Codec* codec) { player->use(codec); }

struct Mixer::Impl {
  std::vector<Codec*> all;
};
Mixer::Mixer(Codec* first) : impl_(new Impl{{first}}) {}
Mixer::~Mixer() = default;
void Mixer::enrol(Codec* codec) { impl_->all.push_back(codec); }
int Mixer::total() const {
  int sum = 0;
  for (const Codec* each : impl_->all) sum += each->rate();
  return sum;
}

void Rack::setCodec(Codec* codec) { byRate_[codec->rate()] = codec; }
void Rack::removeCodec(Codec* codec) { byRate_.erase(codec->rate()); }
void Rack::mount(Codec* codec) { mounted_.emplace_back(codec); }
void Rack::clearMounted() { mounted_.clear(); }
int Rack::total() const {
  int sum = 0;
  for (const auto& each : byRate_) sum += each.second->rate();
  for (const auto& each : mounted_) sum += each->rate();
  return sum;
}

Reader::Reader() : data_(nullptr) {}
void Reader::open(const unsigned char* data, std::size_t) { data_ = data; }
void Reader::setText(const char* text) { data_ = reinterpret_cast<const unsigned char*>(text); }
int Reader::first() const { return data_[0]; }
void reader_set_input(Reader* reader, const unsigned char* data, std::size_t size) { reader->open(data, size); }

struct Checksum::State {
  std::uint64_t total = 0;
};
Checksum::Checksum() : state_(new State) {}
Checksum::~Checksum() { delete state_; }
void Checksum::addData(const std::uint8_t* data, std::size_t size) { state_->total += size + data[0]; }
std::uint64_t Checksum::value() const { return state_->total; }

struct Store {
  int pages;
  const char* name;
};
Store* store_open(const StoreOptions* options, const char* name) {
  ++stores;
  return new Store{options->pages, name};
}
int store_pages(const Store* store) { return store->pages; }
const char* store_name(const Store* store) { return store->name; }
void store_free(Store* store) {
  --stores;
  delete store;
}

Cursor::~Cursor() { --cursors; }
Cursor* NewCursor() {
  struct Counting : Cursor {
    int next() override { return ++at; }
    int at = 0;
  };
  ++cursors;
  return new Counting;
}

static std::atomic<int> settings;
int liveSettings() { return settings; }
Style::Style() { ++settings; }
Style::~Style() { --settings; }
Printer::Printer(Style* style) : style_(style) {}
int Printer::indent() const { return style_->indent; }

CursorBuilder::CursorBuilder() : step_(std::make_unique<int>(3)) { ++settings; }
CursorBuilder::~CursorBuilder() { --settings; }
CursorBuilder* CursorBuilder::clone() const { return new CursorBuilder; }
int CursorBuilder::step() const { return *step_; }
Cursor* CursorBuilder::newCursor() const {
  struct Stepping : Cursor {
    explicit Stepping(const CursorBuilder& builder) : builder(builder) {}
    int next() override { return builder.step(); }
    const CursorBuilder& builder;
  };
  ++cursors;
  return new Stepping(*this);
}

static GateOptions current;
int gate_init(const GateOptions* options) {
  current = *options;
  return 0;
}
int gate_denies(int user) { return current.deny(user); }

token_t* token_new() { return new token_t{1}; }
void token_delete(token_t* token) { delete token; }
