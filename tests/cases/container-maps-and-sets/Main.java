import static support.Checks.*;

import demo.*;
import java.util.Map;
import org.bytedeco.javacpp.BytePointer;

public class Main {

  public static void main(String[] args) {
    Shop shop = new Shop();
    StringIntMap stock = shop.stock().put("pen", 3).put(new BytePointer("ink"), 5).put("pen", 4);
    show("map", stock + " " + stock.get("pen") + " " + stock.contains("cap"));
    show("get adds", stock.get("cap") + " " + stock.size() + " " + stock.contains("cap"));
    StringIntMap.Iterator it = stock.begin().increment();
    show(
        "iterator",
        it.first().getString() + " " + it.second() + " " + stock.find("hat").equals(stock.end()));
    stock.erase("cap");
    show("other node", it.second());
    stock.erase(it);
    refused("erased iterator", it::second);
    refused("erase end", () -> stock.erase(stock.end()));
    refused("foreign iterator", () -> new StringIntMap().erase(stock.begin()));
    stock.put("cap", 0).put("nib", 0);
    for (Map.Entry<BytePointer, Integer> entry : stock) {
      if (entry.getValue() == 0) stock.erase(entry.getKey());
    }
    show("erased in a loop", stock);

    StringIntUnorderedMap sold = shop.sold().put("pen", 1);
    StringIntUnorderedMap.Iterator before = sold.begin();
    for (int i = 0; i < 100; i++) sold.put("item" + i, i);
    refused("rehashed iterator", before::second);
    StringStringMap labels =
        shop.labels().put(new BytePointer("a"), "b").put("a", new BytePointer("c"));
    show("strings", labels.get("a").getString());

    IntShelfMap shelves = shop.shelves().put(1, new Shelf(7));
    show("no default", shelves.get(1).row());
    refused("missing key", () -> shelves.get(2));
    shop.sizes().get("hat").push_back(56).push_back(58);
    show("nested", shop.sizes());

    IntStringMultimap orders = shop.orders().put(1, "pen").put(1, "ink").put(2, "cap");
    show("multimap", orders + " " + orders.count(1) + " " + orders.get(1).getString());
    orders.erase(1);
    show("erased all", orders + " " + shop.returns().put(4, 1).put(4, 2).count(4));

    StringSet brands = shop.brands();
    for (String brand : new String[] {"b", "a", "b", "c"}) brands.insert(brand);
    brands.erase("c");
    show("set", brands + " " + brands.front().getString() + " " + brands.contains("b"));
    IntMultiset prices = shop.prices();
    IntSet codes = shop.codes();
    ShortMultiset scans = shop.scans();
    for (int value : new int[] {2, 1, 2}) {
      prices.insert(value);
      codes.insert(value);
      scans.insert((short) value);
    }
    show("sets", prices + " " + codes.size() + " " + scans.count((short) 2));
    brands.clear();
    refused("empty front", brands::front);
  }
}
