#include "server/lists/columns.hpp"

#include <algorithm>
#include <array>

#include "server/lists/cells.hpp"

namespace tessera::lists {
namespace {

struct Heading {
  Column column;
  std::string_view phrases;
};

constexpr std::array headings{
    Heading{Column::corps, "corps,command,cmd,division,wing,corps no,command no"},
    Heading{Column::general,
            "general,generals,commander,commanders,leader,general name,general s name,commander name,"
            "corps commander,led by,generaux,commandant"},
    Heading{Column::grade,
            "grade,rating,ability,competence,level,rank,general grade,general quality,general type,"
            "commander grade,commander quality,commander type,command value,valeur,niveau"},
    Heading{Column::role, "role,position,status,statut"},
    Heading{Column::chief, "c in c,cinc,chief"},
    Heading{Column::ally, "ally,allied,unreliable,allie"},
    Heading{Column::count,
            "qty,quantity,count,amount,nb,nbr,nombre,qte,quantite,anzahl,cantidad,x,how many,no of units,"
            "number of units,of units,no units,unit count,no of ugs,number of ugs"},
    Heading{Column::serial, "no,nr,n,num,number,id,ug no,ug number,unit no,unit number"},
    Heading{Column::name,
            "name,names,unit name,ug name,troop name,description,unit description,troop description,"
            "designation,nom"},
    Heading{Column::unit, "unit,ug,unit group,troop,unite"},
    Heading{Column::units, "units,ugs,troops,unites,troupes"},
    Heading{Column::type, "type,troop type,unit type,ug type,troops type,type de troupe,type d unite"},
    Heading{Column::details,
            "class,category,tug sug,sug tug,formation,training,training and formation,protection,armour,"
            "armor,weapon,weapons,abilities,special,special abilities,characteristics,options,notes,"
            "capacites"},
    Heading{Column::quality, "quality,qual,morale,unit quality,troop quality,qualite"},
    Heading{Column::bases, "bases,base,size,ug size,elements,stands,no of bases,number of bases,of bases"},
    Heading{Column::points, "points,pts,cost,unit cost,total,total cost,total points,budget,ap,cout"},
};

Column column_of(const std::string& cell) {
  if (cell == "#" || cell == "N°") return Column::serial;
  const Words words(cell);
  const Words before_brackets(cell.substr(0, cell.find('(')));
  for (const Heading& heading : headings) {
    if (words.is(heading.phrases) || before_brackets.is(heading.phrases)) return heading.column;
  }
  return Column::other;
}

bool is_value(const Dialect& dialect, const std::string& cell) {
  const Words words(cell);
  return whole_number(cell) ||
         (column_of(cell) == Column::other &&
          (!terms_in(dialect.grades, words).empty() || !terms_in(dialect.qualities, words).empty()));
}

// "Name", "Grade" and "Quality" are said of both generals and units: the other columns tell which.
void settle_shared_names(Header& header) {
  const auto rename = [&](Column from, Column to) {
    std::replace(header.columns.begin(), header.columns.end(), from, to);
  };
  const bool counts_units = header.has(Column::count) || header.has(Column::bases) ||
                            header.has(Column::unit) || header.has(Column::units);
  const bool of_generals = header.has(Column::general) || header.has(Column::role) ||
                           (header.has(Column::grade) && !header.has(Column::type));
  const bool both_rated = header.has(Column::grade) && header.has(Column::quality);
  const bool named_twice = header.has(Column::general) && header.has(Column::name);
  if (of_generals && !counts_units && !both_rated && (!named_twice || header.has(Column::grade))) {
    rename(Column::name, Column::general);
    rename(Column::quality, Column::grade);
    rename(Column::type, Column::role);
  } else if (!header.has(Column::general) && !header.has(Column::corps) && !both_rated) {
    rename(Column::grade, Column::quality);
  }
}

}  // namespace

bool Header::has(Column column) const {
  return std::find(columns.begin(), columns.end(), column) != columns.end();
}

bool Header::has_units() const {
  return has(Column::name) || has(Column::unit) || has(Column::units) || has(Column::type);
}

std::optional<Header> read_header(const Dialect& dialect, std::span<const std::string> lines) {
  for (const char separator : {'\t', ';', '|', ',', ':', aligned}) {
    if (lines[0].find(separator) == std::string::npos) continue;
    const Row row = split_row(lines, separator, lines[0]);
    Header header{separator, lines[0], {}, row.lines};
    int known = 0;
    int unknown = 0;
    for (const std::string& cell : row.cells) {
      header.columns.push_back(column_of(cell));
      if (!cell.empty()) ++(header.columns.back() == Column::other ? unknown : known);
    }
    if (known < 2 || unknown > known * 2 || (known == 2 && unknown > 1)) continue;
    if (!header.has_units() && !header.has(Column::general) && !header.has(Column::grade)) continue;
    const auto holds_value = [&](const std::string& cell) { return is_value(dialect, cell); };
    if (std::any_of(row.cells.begin(), row.cells.end(), holds_value)) continue;
    settle_shared_names(header);
    return header;
  }
  return std::nullopt;
}

}  // namespace tessera::lists
