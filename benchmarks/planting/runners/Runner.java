import java.lang.reflect.InvocationTargetException;

/** Runs the named programs, and prints each one's trace under its name. */
public class Runner {
    public static void main(String[] names) throws Exception {
        for (String name : names) {
            System.out.println("\036" + name);
            kit.Kit.reset();
            try {
                Class.forName(name + ".Main").getMethod("main").invoke(null);
            } catch (InvocationTargetException error) {
                System.out.println("threw " + error.getCause().getClass().getSimpleName());
            }
        }
    }
}
