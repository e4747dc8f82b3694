// Reads and writes a JSON object by key, so that an aid need not include the JSON library.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/json.hpp"

namespace tessera::aids {

// A view: it must not outlive the object. What is missing reads as zero, false or empty.
class Fields {
 public:
  explicit Fields(const Json& object) : object_(&object) {}

  bool has(std::string_view key) const;
  bool flag(std::string_view key) const;
  int number(std::string_view key) const;
  double decimal(std::string_view key) const;
  std::string text(std::string_view key) const;
  std::vector<std::string> texts(std::string_view key) const;
  bool includes(std::string_view key, std::string_view text) const;
  Fields part(std::string_view key) const;
  std::vector<Fields> rows(std::string_view key) const;

  // Rows are told apart by their "name", in any case. A row that is not there has no "name".
  Fields row(std::string_view key, std::string_view name) const;
  std::vector<std::string> names(std::string_view key) const;

  const Json& json() const { return *object_; }

 private:
  const Json& at(std::string_view key) const;

  const Json* object_;
};

class Sheet : public Fields {
 public:
  explicit Sheet(Json& object) : Fields(object), object_(&object) {}

  Sheet& set(std::string_view key, bool value);
  Sheet& set(std::string_view key, int value);
  Sheet& set(std::string_view key, double value);
  Sheet& set(std::string_view key, const char* value);
  Sheet& set(std::string_view key, const std::string& value);
  Sheet& set(std::string_view key, const std::vector<std::string>& value);
  Sheet& set(std::string_view key, Fields value);
  Sheet& merge(Fields other);
  Sheet& erase(std::string_view key);

  // These make what is missing. Adding or removing a row ends every view of that list's rows.
  Sheet edit(std::string_view key);
  Sheet edit_row(std::string_view key, const std::string& name);
  void erase_row(std::string_view key, std::string_view name);

 private:
  Json* object_;
};

}  // namespace tessera::aids
