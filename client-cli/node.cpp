#include "client-cli/node.hpp"

#include <nlohmann/json.hpp>

namespace tessera::cli {

Node Node::of(Json value) {
  Node node;
  node.value_ = std::make_shared<const Json>(std::move(value));
  return node;
}

Node Node::parse(std::string_view text) {
  constexpr int deepest = 32;
  auto value = parse_json(text, deepest);
  return value ? of(std::move(*value)) : Node();
}

Node Node::inner(const Json& part) const {
  Node node;
  node.value_ = std::shared_ptr<const Json>(value_, &part);
  return node;
}

const Json& Node::json() const {
  static const Json nothing;
  return value_ ? *value_ : nothing;
}

Node::operator bool() const { return !json().is_null(); }

Node Node::operator[](std::string_view key) const {
  const auto found = json().find(key);
  return found == json().end() ? Node() : inner(*found);
}

bool Node::operator==(const Node& other) const { return json() == other.json(); }

std::string Node::text() const {
  if (json().is_string()) return json().get<std::string>();
  return json().is_number() || json().is_boolean() ? json().dump() : "";
}

int Node::number() const { return json().is_number_integer() ? json().get<int>() : 0; }

bool Node::flag() const { return json().is_boolean() && json().get<bool>(); }

std::vector<Node> Node::items() const {
  std::vector<Node> items;
  if (!json().is_array()) return items;
  for (const Json& item : json()) items.push_back(inner(item));
  return items;
}

std::vector<std::string> Node::texts() const {
  std::vector<std::string> texts;
  for (const Node& item : items()) texts.push_back(item.text());
  return texts;
}

std::vector<std::pair<std::string, Node>> Node::members() const {
  std::vector<std::pair<std::string, Node>> members;
  if (!json().is_object()) return members;
  for (auto it = json().begin(); it != json().end(); ++it) members.emplace_back(it.key(), inner(*it));
  return members;
}

std::string Node::dump() const { return json().dump(-1, ' ', true, Json::error_handler_t::replace); }

}  // namespace tessera::cli
