// Keyed access to JSON objects.
#include "server/aids/fields.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "protocol/text.hpp"

namespace tessera::aids {
namespace {

const Json& nothing() {
  static const Json null;
  return null;
}

auto named(std::string_view name) {
  return [name](const Json& row) { return same_name(Fields(row).text("name"), name); };
}

}  // namespace

const Json& Fields::at(std::string_view key) const {
  const auto found = object_->find(key);
  return found == object_->end() ? nothing() : *found;
}

bool Fields::has(std::string_view key) const { return !at(key).is_null(); }
bool Fields::flag(std::string_view key) const { return has(key) && at(key).get<bool>(); }
int Fields::number(std::string_view key) const { return has(key) ? at(key).get<int>() : 0; }
double Fields::decimal(std::string_view key) const { return has(key) ? at(key).get<double>() : 0; }
std::string Fields::text(std::string_view key) const { return has(key) ? at(key).get<std::string>() : ""; }
Fields Fields::part(std::string_view key) const { return Fields(at(key)); }

std::vector<std::string> Fields::texts(std::string_view key) const {
  return has(key) ? at(key).get<std::vector<std::string>>() : std::vector<std::string>{};
}

bool Fields::includes(std::string_view key, std::string_view text) const {
  const auto all = texts(key);
  return std::find(all.begin(), all.end(), text) != all.end();
}

std::vector<Fields> Fields::rows(std::string_view key) const {
  std::vector<Fields> all;
  for (const Json& row : at(key)) all.emplace_back(row);
  return all;
}

Fields Fields::row(std::string_view key, std::string_view name) const {
  const Json& list = at(key);
  const auto found = std::find_if(list.begin(), list.end(), named(name));
  return Fields(found == list.end() ? nothing() : *found);
}

std::vector<std::string> Fields::names(std::string_view key) const {
  std::vector<std::string> all;
  for (const Fields row : rows(key)) all.push_back(row.text("name"));
  return all;
}

Sheet& Sheet::set(std::string_view key, bool value) { return set(key, Fields(Json(value))); }
Sheet& Sheet::set(std::string_view key, int value) { return set(key, Fields(Json(value))); }
Sheet& Sheet::set(std::string_view key, const char* value) { return set(key, Fields(Json(value))); }
Sheet& Sheet::set(std::string_view key, const std::string& value) { return set(key, Fields(Json(value))); }

Sheet& Sheet::set(std::string_view key, const std::vector<std::string>& value) {
  return set(key, Fields(Json(value)));
}

// A whole number is written as 4, not 4.0.
Sheet& Sheet::set(std::string_view key, double value) {
  return value == std::floor(value) ? set(key, static_cast<int>(value)) : set(key, Fields(Json(value)));
}

Sheet& Sheet::set(std::string_view key, Fields value) {
  (*object_)[std::string(key)] = value.json();
  return *this;
}

Sheet& Sheet::merge(Fields other) {
  if (other.json().is_object()) object_->update(other.json());
  return *this;
}

Sheet& Sheet::erase(std::string_view key) {
  if (has(key)) object_->erase(std::string(key));
  return *this;
}

Sheet Sheet::edit(std::string_view key) {
  Json& part = (*object_)[std::string(key)];
  if (part.is_null()) part = Json::object();
  return Sheet(part);
}

Sheet Sheet::edit_row(std::string_view key, const std::string& name) {
  Json& list = (*object_)[std::string(key)];
  const auto found = std::find_if(list.begin(), list.end(), named(name));
  return found != list.end() ? Sheet(*found) : Sheet(list.emplace_back(Json{{"name", name}}));
}

void Sheet::erase_row(std::string_view key, std::string_view name) {
  if (!has(key)) return;
  Json& list = (*object_)[std::string(key)];
  const auto found = std::find_if(list.begin(), list.end(), named(name));
  if (found != list.end()) list.erase(found);
}

}  // namespace tessera::aids
