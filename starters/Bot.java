// A Parlor bot for any ruleset: it reads one position a line and prints one move a turn.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class Bot {
  private static final Random RANDOM = new Random();

  static String choose(List<String> legal, List<String> moves) {
    // Make it smarter here. `moves` is the game so far; a JSON library reads `state`.
    // To log, use System.err: standard output is only for moves.
    return legal.get(RANDOM.nextInt(legal.size()));
  }

  // The list of moves under `key`. Parlor writes no blanks between tokens, and no move has an escape.
  static List<String> list(String line, String key) {
    int start = line.indexOf('[', line.indexOf('"' + key + "\":["));
    String[] pieces = line.substring(start, line.indexOf(']', start)).split("\"");
    List<String> found = new ArrayList<>();
    for (int i = 1; i < pieces.length; i += 2) found.add(pieces[i]);
    return found;
  }

  public static void main(String[] args) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      if (line.contains("\"type\":\"turn\"")) {
        System.out.println(choose(list(line, "legal"), list(line, "moves")));
        System.out.flush();
      }
    }
  }
}
