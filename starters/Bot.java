// A Parlor bot for any ruleset: it reads one position a line and prints one move a turn.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

public class Bot {
  private static final Random RANDOM = new Random();

  static String choose(Json turn) {
    // Make it smarter here. turn.get("state") is the board and turn.get("time_ms").number your time.
    // In uttt, turn.get("state").get("cells").get(4).get(0).number is the seat that has that cell, unless it isNull.
    // To log, use System.err: standard output is only for moves.
    List<Json> legal = turn.get("legal").items;
    return legal.get(RANDOM.nextInt(legal.size())).text;
  }

  public static void main(String[] args) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    PrintStream output = new PrintStream(System.out, true, "UTF-8");
    for (String line; (line = input.readLine()) != null; ) {
      Json message = new Parser(line).read();
      if (message.get("type").text.equals("turn")) output.println(choose(message));
    }
  }

  static class Json {
    boolean isNull;
    double number; // True is 1, and false is 0.
    String text = "";
    final List<Json> items = new ArrayList<>();
    final Map<String, Json> fields = new LinkedHashMap<>();

    Json get(int index) {
      return items.get(index);
    }

    Json get(String key) {
      return fields.get(key);
    }
  }

  // Reads JSON as Parlor writes it, with no blanks between tokens.
  static class Parser {
    private final String line;
    private int at;

    Parser(String line) {
      this.line = line;
    }

    Json read() {
      Json value = new Json();
      if (skip('"')) {
        value.text = readText();
      } else if (skip('[')) {
        for (; !skip(']'); skip(',')) value.items.add(read());
      } else if (skip('{')) {
        for (; !skip('}'); skip(',')) {
          String key = read().text;
          skip(':');
          value.fields.put(key, read());
        }
      } else {
        int start = at;
        while (",]}".indexOf(line.charAt(at)) < 0) at++;
        String word = line.substring(start, at);
        value.isNull = word.equals("null");
        if (word.equals("true")) value.number = 1;
        else if (!value.isNull && !word.equals("false")) value.number = Double.parseDouble(word);
      }
      return value;
    }

    private String readText() {
      StringBuilder text = new StringBuilder();
      while (!skip('"')) {
        if (!skip('\\')) {
          text.append(line.charAt(at++));
        } else if (skip('u')) {
          text.append((char) Integer.parseInt(line.substring(at, at + 4), 16));
          at += 4;
        } else {
          char letter = line.charAt(at++);
          int known = "bfnrt".indexOf(letter);
          text.append(known < 0 ? letter : "\b\f\n\r\t".charAt(known));
        }
      }
      return text.toString();
    }

    private boolean skip(char wanted) {
      if (line.charAt(at) != wanted) return false;
      at++;
      return true;
    }
  }
}
